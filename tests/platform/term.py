"""A small term on a private course, with something at every route, and the rule of each route."""

import io
import zipfile
from datetime import timedelta

from django.test import RequestFactory
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from kavra_platform.accounts.models import User
from kavra_platform.authoring.models import Trial
from kavra_platform.authoring.uploads import create_upload
from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Course, Question
from kavra_platform.inbox.announcements import announce
from kavra_platform.lti import keys
from kavra_platform.lti.models import Launch, Platform
from kavra_platform.lti.registration import new_link
from kavra_platform.notifications import addresses
from kavra_platform.people import invitations
from kavra_platform.people.models import RightsInvitation
from kavra_platform.regrades import actions
from kavra_platform.roster import forgotten_passwords
from kavra_platform.roster.invitations import invite
from kavra_platform.roster.password_resets import reset_link
from kavra_platform.study.models import ScratchRun
from kavra_platform.submissions.models import GiveUp, Submission
from kavra_platform.teaching.new_class import start_class
from tests.platform.conftest import Guest, Person, add_lesson, answered, assign, enrol, give_a_file
from tests.platform.exams.conftest import Candidate, set_exam
from tests.support import decoder, midterm
from tests.support.essays import LESSON as ESSAYS
from tests.support.essays import mark, release, write
from tests.support.lms import CLAIM, DEEP_LINKING

# The owner has the course and teaches the class. The colleague teaches another class on it.
ROLES = ("owner", "colleague", "assistant", "learner", "outsider", "guest", "admin")
ANYONE = set(ROLES)
ACCOUNTS = ANYONE - {"guest"}
READERS = ACCOUNTS - {"outsider"}
AUTHORS = {"owner", "colleague", "admin"}
OWNERS = {"owner", "admin"}
STAFF = OWNERS | {"assistant"}
RULES = {
    name: admitted
    for admitted, names in [
        (ANYONE, "home progress review healthz set_language account_login account_signup"),
        (ANYONE, "account_inactive account_logout invitation password_reset api_docs api_schema"),
        (ANYONE, "rights_invitation completions"),
        (ANYONE, "campus_start campus_callback campus_taken campus_unavailable"),
        (ACCOUNTS, "classes join account_change_password own_data own_data_file campus tokens"),
        (READERS, "course lesson read image question_file visit answer hint draft history"),
        (READERS, "example give_up playground another_variant"),
        ({"learner"}, "exam exam_clock exam_answer exam_draft exam_history exam_file"),
        ({"learner"}, "exam_submission exam_image"),
        (STAFF, "class_exams exam_live exam_sitting"),
        (AUTHORS, "authoring new_class"),
        (OWNERS, "manage_course manage_question regrade regrade_state"),
        (OWNERS, "class_settings class_staff roster_add roster_import"),
        ({"owner"}, "preview_file"),
        ({"owner"}, "upload upload_state preview preview_image preview_answer preview_hint trial"),
        (STAFF, "class_overview class_stuck class_questions class_question class_misconceptions"),
        (STAFF, "class_learner class_submission class_gradebook class_grades class_export"),
        (STAFF, "class_assignments class_assignment class_roster roster_enrolment class_audit"),
        (STAFF, "join_requests class_marking mark_question mark_start mark_answer"),
        (STAFF, "class_inbox class_thread class_announcements"),
        (STAFF, "class_final_grade class_column column_import fill_sheet"),
        (OWNERS, "mark_rubric class_term class_schedule class_shift class_copy"),
        ({"learner"}, "own_answer ask second_look own_thread confirm_address"),
        (ACCOUNTS, "notifications"),
        (ANYONE, "unsubscribe forgot_password password_reset_by_mail markdown_preview"),
        ({"learner"}, "own_grades submission program_file pointer scratch_run"),
        ({"admin"}, "staff people person erase_person erase_listed course_owners site_audit"),
        ({"admin"}, "operations site_invitations"),
        (ANYONE, "lti_jwks lti_login lti_launch lti_register lti_return lti_enter"),
        (STAFF, "class_lms class_lms_scores class_lms_pick"),
        (OWNERS, "class_lms_roster"),
        ({"admin"}, "lms_platforms lms_platform"),
        # One needs a token, and the other a site without an admin.
        (set(), "metrics first_admin"),
    ]
    for name in names.split()
}
DOT = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>'
POST_ONLY = {"visit", "hint", "draft", "preview_answer", "preview_hint", "set_language"}
POST_ONLY |= {"example", "give_up", "playground", "another_variant"}
POST_ONLY |= {"exam_clock", "exam_answer", "exam_draft", "markdown_preview", "class_lms_roster"}


def routes(patterns=None, parameters=()):
    """Each name with its parameters. The REST API's have a test of their own."""
    found = {}
    for each in get_resolver().url_patterns if patterns is None else patterns:
        names = (*parameters, *each.pattern.converters)
        if isinstance(each, URLResolver):
            found |= {} if each.namespace else routes(each.url_patterns, names)
        else:
            found[each.name] = names
    return found


def zipped_lesson():
    question = (
        f"{{id: {decoder.EXERCISE}, type: blank, prompt: P, text: ____, answers: [a], hints: [H]}}"
    )
    with_file = "{id: f, type: code, prompt: P, solution: print(1), files: [a.svg]}"
    steps = f"[{{text: '![A dot](a.svg)'}}, {question}, {with_file}]"
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("a.yaml", f"{{format: 1, id: decoder, title: T, steps: {steps}}}")
        archive.writestr("a.svg", DOT)
    return buffer.getvalue()


class Term:
    def __init__(self, course, slot):
        rights = {"is_teacher": True, "is_author": True}
        self.people = people = {name: Person(name, **rights) for name in ("owner", "colleague")}
        people |= {name: Person(name) for name in ("assistant", "learner", "outsider")}
        people |= {"admin": Person("admin", is_staff=True, is_superuser=True), "guest": Guest()}
        owner, learner, now = people["owner"].user, people["learner"], timezone.now()
        give_a_file(decoder.EXERCISE, "a.svg")
        people["guest"].answer("mask-fill", blank="inf")
        Course.objects.update(private=True)
        course.owners.add(owner)
        course.lessons.get().images.create(name="a.svg", data=DOT)
        start_class(Class(name="Other", course=course), people["colleague"].user)
        self.klass = klass = start_class(Class(name="Fall", course=course), owner)
        klass.staff.create(user=people["assistant"].user, role="assistant")
        section = klass.sections.create(name="A")
        enrol(klass, learner, number="00042", section=section, listed=True)
        invited = klass.enrolments.create(name="Invited", email="i@example.org", listed=True)
        klass.join_requests.create(user=people["outsider"].user)
        offer = RightsInvitation(by=owner, email="ta@example.org", klass=klass, role="assistant")
        assignment = assign(klass, due_at=now + timedelta(days=3))
        assignment.extensions.create(section=section, due_at=now + timedelta(days=5))

        answered(learner, "mask-fill", 0, now - timedelta(days=2), answer=["nan"])
        right = answered(learner, "cross-values", 1, library={"earlier": None})
        learner.hint(decoder.EXERCISE, 1)
        for program in ("print(1)", decoder.RIGHT.replace("tril", "triu"), decoder.UNSCALED):
            learner.submit(program)
        slot.work()
        upload = create_upload(owner, "files.zip", zipped_lesson())
        slot.work()
        result = {"verdict": "wrong"}
        trial = Trial.objects.create(upload=upload, answer="", result=result, is_run=False)
        regrade = actions.void(Question.objects.get(slug="add-and-norm"), owner)
        reset = reset_link(RequestFactory().get("/"), people["admin"].user, learner.user)
        scratch = ScratchRun.objects.create(
            learner=learner.user, given={}, result={"verdict": "ran"}
        )
        GiveUp.objects.create(learner=learner.user, question=Question.objects.get(slug="mask-fill"))
        last = Submission.objects.latest("pk")
        essays, written, column, thread = self._mark_by_hand(learner, people["owner"])
        platform, line_item = self._link_to_an_lms(assignment, learner, owner)
        exam = set_exam(klass)
        give_a_file("triple", "a.svg")
        exam.lesson.images.create(name="a.svg", data=DOT)
        (candidate := Candidate(learner, exam)).start()
        candidate.press("triple", slot, mode="run", program=midterm.HALF_RIGHT)

        self._values = {"course": course.slug, "lesson": "decoder", "question": decoder.EXERCISE}
        self._values |= {
            "klass": klass.slug,
            "name": "a.svg",
            "exam": exam.pk,
            "assignment": essays.pk,
        }
        self._own = {
            name: value
            for value, names in [
                (
                    upload.pk,
                    "upload upload_state preview preview_image preview_answer preview_hint",
                ),
                (upload.pk, "preview_file"),
                (trial.pk, "trial"),
                (regrade.pk, "regrade regrade_state"),
                (last.pk, "submission class_submission pointer"),
                (scratch.pk, "scratch_run"),
                (right.pk, "program_file"),
                (learner.enrolment.pk, "class_learner class_grades roster_enrolment exam_sitting"),
                (Submission.objects.latest("pk").pk, "exam_submission"),
                (assignment.pk, "class_assignment"),
                (User.objects.get(name="learner").pk, "person erase_person"),
                (invited.pk, "erase_listed"),
                (invite(invited, owner), "invitation"),
                (invitations.invite(offer), "rights_invitation"),
                (reset.split("/")[-2], "password_reset"),
                ("used", "first_admin lti_return lti_enter"),
                (new_link(Platform.objects.create(name="Canvas"), owner), "lti_register"),
                (platform.pk, "lms_platform"),
                (line_item.pk, "class_lms_scores"),
                ("picking", "class_lms_pick"),
                (written.pk, "mark_answer own_answer"),
                (column.pk, "class_column column_import"),
                (thread.pk, "class_thread own_thread"),
                (addresses.unsubscribe_token(learner.user), "unsubscribe"),
                (addresses.check_token(learner.user), "confirm_address"),
                (
                    forgotten_passwords.token_for(User.objects.get(name="learner")),
                    "password_reset_by_mail",
                ),
            ]
            for name in names.split()
        }

    def _mark_by_hand(self, learner, owner):
        add_lesson(ESSAYS)
        klass = self.klass
        essays = assign(klass, "essays", due_at=timezone.now() + timedelta(days=3))
        write(learner, "Its *variance* grows with $d$.")
        program = answered(learner, "double", 0.5)
        mark(owner, essays, program, "tidy", comment="Mind **this** line.", line=2)
        release(owner, essays)
        # Its messages are in English, and would be shown on whichever page came next.
        owner.get("/classes/")
        learner.post("/classes/fall/mine/ask/double/", text="Why is it $2x$?", line=2)
        announce(klass, owner.user, "Quiz", "On **Monday**.")
        category = klass.categories.create(name="Homework", weight=100, drop_lowest=1)
        column = klass.columns.create(name="Lab", category=category)
        column.scores.create(enrolment=learner.enrolment, points=80)
        Class.objects.update(letter_scale=[["A", 50], ["F", 0]])
        return essays, program, column, klass.threads.get()

    def _link_to_an_lms(self, assignment, learner, owner):
        lms = "https://lms.invalid"
        platform = Platform.objects.create(name="Moodle", origins=lms, issuer=lms, client_id="1")
        course = platform.courses.create(klass=self.klass, deployment_id="1", context_id="1")
        item = course.line_items.create(assignment=assignment, url=f"{lms}/1")
        refused = {"state": "refused", "error": "400"}
        item.scores.create(enrolment=learner.enrolment, points=1, out_of=10, **refused)
        learner.user.lms_identities.create(issuer=lms, subject="7")
        claims = {f"{CLAIM}deployment_id": "1", f"{CLAIM}context": {"id": "1"}, f"{CLAIM}roles": []}
        claims |= {"sub": "1", DEEP_LINKING: {"deep_link_return_url": lms, "accept_multiple": True}}
        Launch.objects.create(nonce="picking", platform=platform, claims=claims, user=owner)
        keys.current()
        return platform, item

    def address(self, name):
        values = {key: self._values.get(key) or self._own[name] for key in routes()[name]}
        if name == "preview_file":
            values["question"] = "f"
        if name.startswith("exam") and "question" in values:
            values["question"] = "triple"
        if name.startswith(("mark_", "ask", "second_look")):
            values["question"] = "double"
        return reverse(name, kwargs=values) + f"?code={self.klass.join_code}" * (name == "join")
