"""Plays seeded random terms through the pages, and checks that all views agree."""

import csv
import io
import random
import re
from collections import Counter
from datetime import timedelta

import pytest

from kavra_platform.classes.models import Assignment
from kavra_platform.courses.models import Question
from kavra_platform.regrades.models import Regrade
from kavra_platform.scoring.gradebook import Gradebook
from tests.platform.api.conftest import Caller
from tests.platform.conftest import Person, accept, enrol, text_of
from tests.platform.scoring.conftest import ASSIGNMENTS, HOUR, question

CHANGE = re.compile(r"(\w+) \d+ (\S+) / (\S+) (\S+) / (\S+) (?:Gains|Loses)")


def number(text):
    return None if text in ("", "–") else float(text)


class Term:
    def __init__(self, seed, klass, teacher, learner, clock, sync, slot):
        self.rng, self.klass, self.teacher = random.Random(seed), klass, teacher
        self.clock, self.sync, self.slot = clock, sync, slot
        self.learners = [learner, enrol(klass, Person("second"), number="00043")]
        self.api = {person: Caller(person) for person in [teacher, *self.learners]}
        self.files = {"one": {"p": (2, "a"), "q": (3, "a")}, "two": {"r": (1, "a")}}
        self.seen = Counter()
        for lesson in klass.course.lessons.all():
            teacher.post(ASSIGNMENTS, assign="", lesson=lesson.pk, **self.rules())

    def rules(self):
        pick, due = self.rng.choice, self.rng.choice([-3, 2, 5, 9]) * HOUR
        return {
            "due_at": self.clock.typed(due),
            "late_until": pick(["", self.clock.typed(due + 3 * HOUR)]),
            "late_percent": pick([30, 70]),
            "attempts": pick(["", 1, 2, 3]),
            "scoring": pick(["best", "last"]),
        }

    def grades(self):
        """By learner and lesson."""
        rows = Gradebook(self.klass).rows(self.klass.enrolments.all())
        return {
            (row.enrolment.name, grade.rules.assignment.lesson.slug): grade
            for row in rows
            for grade in row.grades
        }

    def points(self):
        return {whose: (grade.earned, grade.points) for whose, grade in self.grades().items()}

    def shown_is_done(self, preview, act, kind):
        """`act` must change each listed grade as the preview says, and gain or lose nobody else."""

        def rank(earned=None, points=0):
            return round((earned or 0) / (points or 1), 9), earned or 0

        before = self.points()
        act()
        after = self.points()
        done = [
            (name, *before.get((name, slug), (None, 0)), *after.get((name, slug), (None, 0)))
            for name, slug in before | after
            if rank(*before.get((name, slug), ())) != rank(*after.get((name, slug), ()))
        ]
        shown = [(name, *map(number, rest)) for name, *rest in CHANGE.findall(text_of(preview))]
        assert Counter(shown) == Counter(done)
        self.seen[kind] += bool(done)

    def change_assignment(self, **form):
        assignment, before = self.rng.choice(list(self.klass.assignments.all())), self.points()
        if "withdraw" in form:
            form["withdraw"] = getattr(assignment.extensions.first(), "pk", 0)
        reply = self.teacher.post(assignment.get_absolute_url(), **form)
        if 'name="accepted"' in reply.text:
            assert self.points() == before
            self.shown_is_done(reply, lambda: accept(self.teacher, reply), "preview")
        else:
            after = self.points()
            assert all((after[whose][0] or 0) >= (before[whose][0] or 0) for whose in before)

    def answer(self):
        person, before = self.rng.choice(self.learners), self.grades()
        slug = self.rng.choice([slug for asked in self.files.values() for slug in asked])
        typed = self.rng.choice("aabx")
        if "Submit it anyway" in person.answer(slug, blank=typed).text:
            person.answer(slug, blank=typed, replace="")
        else:
            after = self.grades()
            assert all((after[w].earned or 0) >= (before[w].earned or 0) for w in before)

    def wait(self):
        self.clock.now += self.rng.randint(1, 3) * HOUR

    def edit_lesson(self):
        pick = self.rng.choice
        asked, slug = self.files[pick(["one", "two"])], pick("pqrs")
        was = [each.pop(slug) for each in self.files.values() if slug in each and len(each) > 1]
        if self.rng.random() < 0.8 and (was or not any(slug in f for f in self.files.values())):
            asked[slug] = (pick([0.1, 0.7, 2, 3]), pick("ab"))
        self.publish(drafts=[pick(["one", "two"])] if self.rng.random() < 0.15 else [])

    def publish(self, drafts=()):
        files = {
            name: ", ".join(question(slug, *rest) for slug, rest in asked.items())
            for name, asked in self.files.items()
        }
        self.sync(**files, drafts=drafts)

    def edit_rules(self):
        self.change_assignment(save="", **self.rules())

    def follow(self):
        self.change_assignment(follow="")

    def extend(self):
        fields = {
            "enrolment": self.rng.choice(self.learners).enrolment.pk,
            "due_at": self.clock.typed(self.rng.choice([-1, 4]) * HOUR),
            "extra_attempts": self.rng.choice([0, 0, 1]),
        }
        self.change_assignment(extend="", **{f"extension-{k}": v for k, v in fields.items()})

    def withdraw(self):
        self.change_assignment(withdraw="")

    def score_by_hand(self):
        asked = self.rng.choice(list(Question.objects.order_by("slug")))
        page = f"/classes/fall/gradebook/{self.rng.choice(self.learners).enrolment.pk}/"
        percent = self.rng.choice([33.3, 100])
        self.teacher.post(page, override="", question=asked.pk, percent=percent, reason="R")

    def regrade(self):
        asked = self.files[self.rng.choice(["one", "two"])]
        slug = self.rng.choice(sorted(asked))
        asked[slug] = (asked[slug][0], "b" if asked[slug][1] == "a" else "a")
        self.publish()
        started = self.teacher.post(f"/authoring/courses/c/{slug}/", action="regrade")
        if started.status_code == 302:
            self.slot.work()
            option = {"never_lower": ""} if self.rng.random() < 0.3 else {}
            self.shown_is_done(
                self.teacher.client.get(started.url, option),
                lambda: self.teacher.post(started.url, action="apply", **option),
                "regrade",
            )

    def void(self):
        slug = self.rng.choice(list(Question.live.order_by("slug"))).slug
        if page := self.teacher.post(f"/authoring/courses/c/{slug}/", action="void").get(
            "Location"
        ):
            self.shown_is_done(
                self.teacher.get(page), lambda: self.teacher.post(page, action="apply"), "void"
            )

    def undo(self):
        if regrade := Regrade.objects.filter(state="applied").order_by("-applied_at").first():
            page, after = regrade.get_absolute_url(), self.points()
            shown = CHANGE.findall(text_of(self.teacher.get(page)))
            self.teacher.post(page, action="undo")
            before = self.points()
            done = [(w[0], *before[w], *after[w]) for w in after]
            assert all((name, *map(number, rest)) in done for name, *rest in shown)
            self.seen["undo"] += bool(shown)

    def week(self):
        """Every kind of event, in some order."""
        events = [self.answer] * 8 + [self.wait, self.edit_lesson, self.extend, self.edit_rules] * 2
        events += [self.regrade, self.follow, self.withdraw, self.undo]
        events.append(self.rng.choice([self.score_by_hand, self.void]))
        return self.rng.sample(events, len(events))

    def play(self, event):
        self.clock.now += timedelta(seconds=5)
        closed = {
            w: (g.earned, g.points) for w, g in self.grades().items() if g.rules.phase == "closed"
        }
        last = self.klass.audit_entries.first().pk
        event()
        after = self.points()
        if any(after.get(whose) != grade for whose, grade in closed.items()):
            assert event not in (self.answer, self.wait, self.edit_lesson)
            assert self.klass.audit_entries.filter(pk__gt=last, by=self.teacher.user).exists()
        self.seen["closed"] += bool(closed) and event == self.edit_lesson

    def exported(self, layout):
        query = f"format=csv&dialect=plain&layout={layout}"
        reply = self.teacher.get(f"/classes/fall/gradebook/export/?{query}")
        return list(csv.reader(io.StringIO(b"".join(reply.streaming_content).decode())))

    def views_agree(self):
        api = self.api[self.teacher].get("/classes/fall/gradebook")["items"]
        (header, *wide), long = self.exported("wide"), self.exported("long")[1:]
        book = text_of(self.teacher.get("/classes/fall/gradebook/")).replace("◷ ", "")
        overview = self.teacher.get("/classes/fall/").context["progress"].learners
        assert len(set(header)) == len(header)
        for person, row, line, heat in zip(self.learners, api, wide, overview, strict=True):
            name, earned = person.user.name, [grade["earned"] for grade in row["grades"]]
            assert [*map(number, line[4:])] == [*earned, row["earned"]]
            assert row["points"] == round(row["points"], 2)
            cells = ["–" if each is None else f"{each:g}" for each in [row["earned"], *earned]]
            percent = row["final"]["percent"]
            final = "–" if percent is None else f"{percent:g}%"
            if earned:
                shown = " ".join([name, row["place"]["number"], final, *cells])
                assert shown in book.replace("✎ ", "")
            mine = text_of(person.get("/classes/fall/mine/"))
            assert f"Total {cells[0]} / {row['points']:g}" in mine
            marks = [mark for grade in row["grades"] for mark in grade["marks"]]
            assert [
                (cells[6], number(cells[7]), int(cells[9])) for cells in long if name in cells
            ] == [
                (m["question"], m["score"] and round(m["score"] * m["points"], 6), m["attempts"])
                for m in marks
            ]
            progress = self.api[person].get("/courses/c/progress")
            assert heat.total == progress["total"]["solved"]
            for slug, tally in progress["lessons"].items():
                self.lesson_agrees(person, slug, tally, marks)

    def lesson_agrees(self, person, slug, tally, marks):
        page = person.get(f"/courses/c/{slug}/")
        assert page.context["solved"] == tally["solved"]
        for shown in (q for stage in page.context["stages"] for q in stage.questions):
            counted = [
                each.mark and each.mark.score for each in shown.work.assigned if not each.voided
            ]
            assert Counter(counted) == Counter(
                m["score"] for m in marks if m["question"] == shown.slug
            )


@pytest.mark.parametrize("seed", [0, 1, 3])
def test_a_random_term(seed, klass, teacher, learner, clock, sync, slot):
    term = Term(seed, klass, teacher, learner, clock, sync, slot)
    assert Assignment.objects.count() == 2
    for count, event in enumerate(term.week() + term.week() + term.week(), 1):
        term.play(event)
        if count % 7 == 0:
            term.views_agree()
    # Or the checks above would have had nothing to check.
    assert all(term.seen[kind] for kind in ("closed", "preview", "regrade", "undo"))
