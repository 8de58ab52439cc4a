"""Saves drafts with a short history, and never lets a tab overwrite a version it has not seen."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import chain
from typing import Any

from django.db import transaction

from ..accounts.models import User
from ..courses.models import Question
from .models import Draft, DraftVersion, EarlierDraft

MAX_EARLIER_DRAFTS = 10
SNAPSHOT_INTERVAL = timedelta(minutes=5)
# An edit that removes this many characters at once may be an accident.
LARGE_DELETION_CHARACTERS = 100


def _as_data(version: DraftVersion) -> dict[str, Any]:
    at = round(1000 * version.saved_at.timestamp())
    return {"writer": version.writer, "edit": version.edit, "at": at, "typed": version.typed}


@dataclass(frozen=True)
class DraftState:
    """A question's draft, and the versions that conflict with it, oldest first."""

    current: Draft
    conflicts: list[EarlierDraft] = field(default_factory=list)

    def as_data(self) -> dict[str, Any]:
        return {"current": _as_data(self.current), "conflicts": list(map(_as_data, self.conflicts))}


def states(learner: User, questions: Iterable[Question]) -> dict[int, DraftState]:
    """Returns the draft state by question id, for the questions that have a draft."""
    filters = {"learner": learner, "question__in": questions}
    conflicts = list(EarlierDraft.objects.filter(**filters, conflicting=True).order_by("pk"))
    return {
        draft.question_id: DraftState(
            draft, [r for r in conflicts if r.question_id == draft.question_id]
        )
        for draft in Draft.objects.filter(**filters)
    }


def states_as_json(learner: User | None, questions: Iterable[Question]) -> dict[int, str]:
    found = states(learner, questions) if learner else {}
    return {pk: json.dumps(state.as_data(), separators=(",", ":")) for pk, state in found.items()}


def history_as_json(learner: User | None, question: Question) -> str:
    """Returns the earlier drafts and the current one, which may be newer than the page's."""
    rows = (m.objects.filter(learner=learner, question=question) for m in (Draft, EarlierDraft))
    return json.dumps(list(map(_as_data, chain(*rows))))


def _text(version: DraftVersion) -> str:
    return "".join(chain.from_iterable(version.typed.values()))


def _common_prefix_length(old: str, new: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))


def _deleted_characters(old: str, new: str) -> int:
    start = _common_prefix_length(old, new)
    end = _common_prefix_length(old[start:][::-1], new[start:][::-1])
    return len(old) - start - end


def _add_to_history(version: DraftVersion, learner: User, *, conflicting: bool = False) -> None:
    if not _text(version):
        return
    history = EarlierDraft.objects.filter(learner=learner, question=version.question_id)
    # Equal versions share one entry, and so do all conflicting versions from one tab.
    others = [
        earlier.pk
        for earlier in history.order_by("-conflicting", "-pk")
        if earlier.typed != version.typed
        and not (conflicting and earlier.conflicting and earlier.writer == version.writer)
    ]
    history.exclude(pk__in=others[: MAX_EARLIER_DRAFTS - 1]).delete()
    copied = ("question_id", "typed", "writer", "edit", "saved_at")
    fields = {name: getattr(version, name) for name in copied}
    EarlierDraft.objects.create(learner=learner, conflicting=conflicting, **fields)


def _replace(old: Draft, new: Draft) -> None:
    if old.typed != new.typed and (
        old.writer != new.writer
        or new.saved_at - old.since > SNAPSHOT_INTERVAL
        or _deleted_characters(_text(old), _text(new)) >= LARGE_DELETION_CHARACTERS
    ):
        _add_to_history(old, new.learner)
    else:
        new.since = old.since
    new.pk = old.pk
    new.save(force_update=True)


@transaction.atomic
def save(new: Draft, *, base: str, settles: Collection[str]) -> None:
    """Replaces the draft with `new` if it was edited from that draft, or else stores a conflict.

    `base` is the stamp of the version that the tab started from. `settles` holds the stamps of the
    conflicting versions that the learner has seen and dismissed.
    """
    # Serialises one learner's saves. A guest who has just signed in is gone, so that save fails.
    User.objects.select_for_update(no_key=True).filter(pk=new.learner_id).exists()
    filters = {"learner": new.learner_id, "question": new.question_id}
    if not (old := Draft.objects.filter(**filters).first()):
        new.save()
        return
    history = list(EarlierDraft.objects.filter(**filters).defer("typed"))
    # Ignore a request that is repeated, or that arrives after a later one from the same tab.
    if any(seen.writer == new.writer and seen.edit >= new.edit > 0 for seen in [old, *history]):
        return
    continues = old.writer == new.writer or old.stamp == base or old.typed == new.typed
    settled = [
        each.pk
        for each in history
        if each.conflicting and (each.stamp in settles or (continues and each.writer == new.writer))
    ]
    EarlierDraft.objects.filter(pk__in=settled).update(conflicting=False)
    if continues or not _text(old):
        _replace(old, new)
    else:
        _add_to_history(new, new.learner, conflicting=True)


@transaction.atomic(savepoint=False)
def put_away(learner: User, questions: Collection[int]) -> None:
    """Moves drafts to the history, so that their forms start empty."""
    filters = {"learner": learner, "question__in": questions}
    # Plain SQL, since a whole class runs it as an exam starts.
    listed = ", ".join(f"{pk:d}" for pk in questions)
    own = f"SELECT * FROM study_draft WHERE learner_id = %s AND question_id IN ({listed})"
    if found := list(Draft.objects.raw(own, [learner.pk])):
        for draft in found:
            _add_to_history(draft, learner)
        Draft.objects.filter(**filters).delete()
        EarlierDraft.objects.filter(**filters).update(conflicting=False)


def merge(guest: User, user: User) -> None:
    """Moves a guest's drafts to an account. If both have one, the guest's becomes a conflict."""
    User.objects.select_for_update(no_key=True).filter(pk=user.pk).exists()
    own = {draft.question_id: draft for draft in Draft.objects.filter(learner=user)}
    for model in (Draft, EarlierDraft):
        model.objects.filter(learner=guest).exclude(question__in=own).update(learner=user)
    for earlier in EarlierDraft.objects.filter(learner=guest).order_by("pk"):
        _add_to_history(earlier, user, conflicting=earlier.conflicting)
    for draft in Draft.objects.filter(learner=guest):
        if draft.typed != own[draft.question_id].typed:
            _add_to_history(draft, user, conflicting=True)
