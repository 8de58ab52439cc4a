"""The demo's announcement, comments and inbox."""

from ..classes.models import Class, Enrolment
from ..inbox.announcements import announce
from ..inbox.models import Thread
from ..rubrics.display import lines_of
from ..submissions.models import Submission

CONVERSATIONS = [
    (Thread.Kind.QUESTION, "I think the fault is on this line, but I cannot see what it is.", ""),
    (
        Thread.Kind.SECOND_LOOK,
        "My result looks the same as the expected one. Could you look again?",
        "",
    ),
    (
        Thread.Kind.QUESTION,
        "Why does my result differ?",
        "Print each step, and compare its shape with the task.",
    ),
]


def add_messages(klass: Class, enrolments: list[Enrolment]) -> None:
    text = "Office hours move to **Thursday** this week. Bring your questions on $QK^\\top$."
    announce(klass, None, "Office hours", text)
    wrong = Submission.objects.filter(
        learner__in=[each.user_id for each in enrolments],
        question__assigned__assignment__klass=klass,
        version__type="code",
        result__verdict="wrong",
        sitting=None,
    )
    for kind, asked, reply in CONVERSATIONS:
        if not (sent := wrong.exclude(learner__threads__klass=klass).order_by("pk").last()):
            return
        copied = {
            name: getattr(sent, name)
            for name in ("learner", "question", "version", "variant", "answer")
        }
        line = len(lines_of(sent.answer))
        thread = klass.threads.create(
            kind=kind, submission=sent, line=line, is_open=not reply, **copied
        )
        thread.posts.create(by=sent.learner, from_staff=False, text=asked)
        if reply:
            thread.posts.create(from_staff=True, text=reply)
