"""A lesson that is marked by hand, and what the marking page posts."""

import html
import re

from kavra_platform.courses.models import Question
from kavra_platform.scoring.gradebook import Gradebook

LESSON = r"""
format: 1
id: essays
title: Essays
steps:
  - id: why
    type: written
    prompt: Why is the $\sqrt{d}$ there? Explain it.
    explanation: The MODEL answer.
    rubric:
      - {id: variance, text: VARIANCE grows, points: 3}
      - {id: gradient, text: GRADIENT dies, points: 2}
      - {id: waffle, text: WAFFLE, points: -1}
  - id: double
    type: code
    title: Doubling
    points: 6
    prompt: P
    solution: |
      def double(x):
          return 2 * x
    tests:
      - {name: small, call: double(2)}
      - {name: large, call: double(7), hidden: true}
    mistakes:
      - {id: added, replace: [2 * x, 2 + x], say: Multiply.}
    rubric:
      - {id: tidy, text: TIDY, points: 2}
"""
RIGHT = "def double(x):\n    return x + x\n"


def page_of(assignment, slug, submission=""):
    page = f"/classes/{assignment.klass.slug}/marking/{assignment.pk}/{slug}/"
    return f"{page}{submission.pk}/" if submission else page


def hidden_fields(response):
    found = re.findall(r'<input type="hidden"\s+name="([^"]*)"\s+value="([^"]*)"', response.text)
    return {name: html.unescape(value) for name, value in found if name != "next"}


def mark(marker, assignment, submission, *ticked, seen=None, **more):
    """Opens the answer's page, unless `seen` is that page, and presses Enter."""
    address = page_of(assignment, submission.question.slug, submission)
    fields = hidden_fields(seen or marker.get(address))
    return marker.post(address, save="", ticked=list(ticked), **fields, **more)


def write(person, text="Because.", **form):
    reply = person.answer("why", text=text, **form)
    assert reply.status_code == 200, reply.text
    return Question.objects.get(slug="why").submission_set.latest("pk")


def release(teacher, assignment):
    teacher.post(f"/classes/{assignment.klass.slug}/marking/", release=assignment.pk)
    assignment.refresh_from_db()


def row_of(person):
    person.enrolment.klass.refresh_from_db()
    return Gradebook(person.enrolment.klass).row_of(person.enrolment)


def told(person):
    return [f"{each}. {each.why}".strip() for each in person.user.notifications.order_by("pk")]
