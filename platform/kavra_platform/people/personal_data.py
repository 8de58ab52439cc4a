"""Lists everything that is stored about a person, for the data download and for erasure.

A test checks that every relation to User or Enrolment is in PERSONAL_DATA or EXCLUDED_RELATIONS.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.db.models import Model, Q, QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from ..accounts.models import User
from ..api.models import Token
from ..audit.models import Entry
from ..authoring.models import Trial, Upload
from ..classes.models import (
    ClassOverride,
    ColumnScore,
    Enrolment,
    Excusal,
    Extension,
    FrozenRow,
    Sitting,
    SittingEvent,
    Staff,
)
from ..courses.models import Course, Question
from ..inbox.models import Post, Thread
from ..lti.models import Identity, Score
from ..notifications.models import Notification
from ..policy.exams import withheld_questions
from ..regrades.models import Entry as Regraded
from ..roster.models import JoinRequest
from ..rubrics.models import Comment, RubricMark
from ..study.models import Draft, EarlierDraft, HintUse, ScratchRun, Visit
from ..submissions.models import GiveUp, LearnerVariant, Override, Result, Submission


@dataclass(frozen=True, eq=False)
class PersonalData:
    """One category of personal data.

    `paths` are the lookups from the model to the person. Only `columns` are exported; each is a
    field or `name=lookup`.
    """

    key: str
    label: Promise | str
    model: type[Model]
    paths: str
    columns: str
    question: str = ""
    """The lookup to the question, if an exam may withhold these rows from the person."""
    released: Q = field(default_factory=Q)
    """Selects the rows that staff have released, where they can hold some back."""

    def released_to(self, person: User, withheld: Collection[int]) -> QuerySet[Any]:
        """Returns the person's rows, without the scores of the `withheld` questions."""
        rows = self.of(person).filter(self.released)
        if withheld and self.model is Entry:
            slugs = Question.objects.filter(pk__in=withheld).values_list("slug", flat=True)
            hidden = set(slugs)
            about = (e.pk for e in rows.only("values") if e.values.get("question") in hidden)
            return rows.exclude(pk__in=list(about))
        return rows.exclude(**{f"{self.question}__in": withheld}) if self.question else rows

    def of(self, person: User) -> QuerySet[Any]:
        theirs = reduce(or_, (Q(**{path: person.pk}) for path in self.paths.split()))
        return self.model._default_manager.filter(theirs).order_by("pk")


QUESTION = "course=question__course__slug question=question__slug"
ACCOUNT = (
    "name email address_proven language wants_notices date_joined last_login is_active "
    "is_author is_teacher is_admin=is_superuser"
)
PERSONAL_DATA = [
    PersonalData("account", _("Account"), User, "pk", ACCOUNT),
    PersonalData(
        "campus",
        _("Campus sign-in"),
        SocialAccount,
        "user",
        "issuer=provider subject=uid details=extra_data date_joined last_login",
    ),
    PersonalData(
        "lms_accounts", _("Accounts in an LMS"), Identity, "user", "issuer subject created_at"
    ),
    PersonalData(
        "lms_grades",
        _("Grades sent to an LMS"),
        Score,
        "enrolment__user",
        "class=enrolment__klass__name lesson=line_item__assignment__lesson__slug points out_of "
        "state timestamp",
    ),
    PersonalData(
        "places",
        _("Places in classes"),
        Enrolment,
        "user",
        "class=klass__name number name email section=section__name time_factor dropped "
        "lms_user_id created_at",
    ),
    PersonalData(
        "join_requests",
        _("Requests to join"),
        JoinRequest,
        "user",
        "class=klass__name number section=section__name state changed_at",
    ),
    PersonalData("tokens", _("API tokens"), Token, "user", "name created_at used_at"),
    PersonalData("staff_roles", _("Roles in classes"), Staff, "user", "class=klass__name role"),
    PersonalData(
        "submissions",
        _("Submissions, with their code"),
        Submission,
        "learner",
        f"id {QUESTION} variant mode answer language received_at as_guest library",
    ),
    PersonalData(
        "results",
        _("Results, with their output"),
        Result,
        "submission__learner",
        "submission verdict score mistake details graded_at",
        "submission__question",
    ),
    PersonalData("drafts", _("Drafts"), Draft, "learner", f"{QUESTION} typed saved_at"),
    PersonalData(
        "earlier_drafts", _("Earlier drafts"), EarlierDraft, "learner", f"{QUESTION} typed saved_at"
    ),
    PersonalData("hints", _("Hints opened"), HintUse, "learner", f"{QUESTION} number opened_at"),
    PersonalData("variants", _("Variants"), LearnerVariant, "learner", f"{QUESTION} key"),
    PersonalData(
        "sittings",
        _("Exams sat"),
        Sitting,
        "user",
        "id class=assignment__klass__name lesson=assignment__lesson__slug started_at ends_at "
        "handed_in last_seen_at",
    ),
    PersonalData(
        "sitting_events",
        _("Events in exams"),
        SittingEvent,
        "sitting__user",
        "sitting at kind question number",
    ),
    PersonalData("give_ups", _("Questions given up"), GiveUp, "learner", f"{QUESTION} at"),
    PersonalData(
        "scratch_runs", _("Runs of examples and playgrounds"), ScratchRun, "learner", "given result"
    ),
    PersonalData(
        "visits",
        _("Lessons visited"),
        Visit,
        "learner",
        "course=lesson__course__slug lesson=lesson__slug stage seen_at",
    ),
    PersonalData(
        "extensions",
        _("Extensions"),
        Extension,
        "enrolment__user",
        "class=assignment__klass__name lesson=assignment__lesson__slug opens_at due_at "
        "extra_attempts",
    ),
    PersonalData(
        "class_overrides",
        _("Scores set by hand in a class"),
        ClassOverride,
        "enrolment__user",
        f"class=enrolment__klass__name {QUESTION} score reason",
        "question",
    ),
    PersonalData(
        "overrides",
        _("Scores set by hand in a course"),
        Override,
        "learner",
        f"{QUESTION} score reason set_at",
        "question",
    ),
    PersonalData(
        "marks",
        _("Marks given by hand"),
        RubricMark,
        "learner",
        "class=rubric__assignment__klass__name question=rubric__question__slug "
        "submission ticked score at",
        "rubric__question",
        Q(rubric__assignment__marks_released=True),
    ),
    PersonalData(
        "comments",
        _("Comments on answers"),
        Comment,
        "submission__learner",
        "class=assignment__klass__name submission line text at",
        "submission__question",
        Q(released=True),
    ),
    PersonalData(
        "excusals",
        _("Assignments that they were excused from"),
        Excusal,
        "enrolment__user",
        "class=enrolment__klass__name lesson=assignment__lesson__slug reason",
    ),
    PersonalData(
        "column_scores",
        _("Scores for work done elsewhere"),
        ColumnScore,
        "enrolment__user",
        "class=enrolment__klass__name column=column__name points out_of=column__points",
        released=Q(column__released=True),
    ),
    PersonalData(
        "final_grades",
        _("Final grades of closed terms"),
        FrozenRow,
        "enrolment__user",
        "class=enrolment__klass__name percent letter grades",
    ),
    PersonalData(
        "threads",
        _("Conversations with staff"),
        Thread,
        "learner",
        f"id class=klass__name kind {QUESTION} variant answer line submission is_open",
    ),
    PersonalData(
        "posts", _("Messages in those"), Post, "thread__learner", "thread from_staff text at"
    ),
    PersonalData(
        "notifications",
        _("Notifications"),
        Notification,
        "user",
        "class=klass__name kind values cause text created_at is_read",
    ),
    # Without the new result: until a regrade is applied, it would give the new key away.
    PersonalData(
        "regrades",
        _("Answers in regrades"),
        Regraded,
        "submission__learner",
        "submission state=regrade__state applied_at=regrade__applied_at old_score",
        "submission__question",
    ),
    PersonalData(
        "owned_courses",
        _("Ownerships of courses"),
        Course.owners.through,
        "user",
        "course=course__slug",
    ),
    # Without the files and programs, which hold keys.
    PersonalData("uploads", _("Uploads"), Upload, "author", "name created_at published_at"),
    PersonalData(
        "trials", _("Programs tried in previews"), Trial, "upload__author", "lesson question"
    ),
    PersonalData(
        "audit_entries",
        _("Entries in the audit log"),
        Entry,
        "user enrolment__user",
        "at class=klass__name action values reason",
    ),
]
EXCLUDED_RELATIONS = {
    "account.EmailAddress.user": "a copy of the account's address",
    "accounts.User_groups.user": "not used",
    "accounts.User_user_permissions.user": "not used",
    "api.Receipt.user": "a program's label for a submission, which is exported",
    "audit.Entry.by": "what they did to others is about those others",
    "grading.Ticket.owner": "a place in the queue, gone in seconds",
    "inbox.Announcement.by": "the class's record",
    "inbox.Post.by": "their own are exported with their threads, and the rest are about others",
    "lti.Launch.user": "a sign-in under way, deleted after an hour",
    "people.RightsInvitation.by": "the hash of a secret",
    "regrades.Regrade.applied_by": "the course's record",
    "regrades.Regrade.started_by": "the course's record",
    "regrades.Regrade.undone_by": "the course's record",
    "roster.Invitation.by": "the hash of a secret",
    "roster.Invitation.enrolment": "the hash of a secret",
    "roster.Reset.by": "the hash of a secret",
    "roster.Reset.user": "the hash of a secret",
    "rubrics.Claim.marker": "the answer that they have open, of use for minutes",
    "rubrics.Comment.by": "about someone else's answer",
    "rubrics.RubricMark.by": "someone else's mark",
    "submissions.Override.set_by": "someone else's score",
    "submissions.Result.learner": "a copy of its submission's, by which it is held",
}


def counts(person: User) -> dict[PersonalData, int]:
    """Counts the person's rows in each category that has any."""
    withheld = withheld_questions(person)
    found = {each: each.released_to(person, withheld).count() for each in PERSONAL_DATA}
    return {category: count for category, count in found.items() if count}
