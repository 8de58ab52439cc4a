"""Saving drafts from several tabs, and their history."""

import html
import json
import random
import re
from datetime import timedelta

import pytest
from django.db.models import F

from kavra_platform.study.drafts import MAX_EARLIER_DRAFTS
from kavra_platform.study.models import Draft, EarlierDraft
from tests.platform.conftest import QUESTIONS, Guest
from tests.support import decoder
from tests.support.site import PASSWORD

EXERCISE = f"{QUESTIONS}{decoder.EXERCISE}/"


def attribute(response, name):
    found = re.search(f'data-{name}="([^"]*)"', response.text)
    return found and json.loads(html.unescape(found[1]))


def stamp(version):
    return f"{version['writer']}:{version['edit']}"


def program(version):
    return version["typed"]["program"][0]


def current_and_conflicts(person):
    """The programs that a page opens with: the draft, and then those that conflict with it."""
    state = attribute(person.get(decoder.LESSON), "draft")
    return [program(version) for version in (state["current"], *state["conflicts"])]


def restorable(person):
    return {program(version) for version in attribute(person.get(f"{EXERCISE}history/"), "drafts")}


class Tab:
    def __init__(self, person, name):
        self.person, self.writer, self.edit = person, name, 0
        self.state = attribute(person.get(decoder.LESSON), "draft")
        self.base = stamp(self.state["current"]) if self.state else ""

    def save(self, text, **more):
        self.edit += 1
        sent = {"writer": self.writer, "edit": self.edit, "base": self.base} | more
        return self.person.post(f"{EXERCISE}draft/", typed=json.dumps({"program": [text]}), **sent)


def test_a_draft_and_its_history_come_back_to_their_owner_alone(learner, classmate):
    awkward = 'print("</script>\0ğ\ud800")'
    assert Tab(learner, "a").save("old").status_code == 204
    assert Tab(learner, "b").save(awkward).status_code == 204
    assert (current_and_conflicts(learner), restorable(learner)) == ([awkward], {"old", awkward})
    assert "data-draft=" not in classmate.get(decoder.LESSON).text
    assert restorable(classmate) == restorable(Guest()) == set()


@pytest.mark.parametrize(
    "sent",
    [
        *({"typed": typed} for typed in ("", "[]", '{"a": [1]}', "[" * 99_999)),
        {"typed": json.dumps({"a": ["x" * 33_000]})},
        {"typed": json.dumps({"a": ["😀" * 9000]}, ensure_ascii=False)},
        {"typed": "{}", "edit": 2**40},
        {"typed": "{}", "writer": "a\0"},
    ],
    ids=lambda sent: len(str(sent)),
)
def test_a_malformed_draft_is_refused(learner, sent):
    assert learner.post(f"{QUESTIONS}mask-fill/draft/", **sent).status_code == 400
    assert not Draft.objects.exists()


def test_a_stale_tab_is_told_and_both_versions_stay_until_the_learner_chooses(learner):
    stale, fresh = Tab(learner, "stale"), Tab(learner, "fresh")
    fresh.save("an hour of work")
    stale.save("x")
    state = stale.save("xy").json()
    assert program(state["current"]) == "an hour of work"
    assert current_and_conflicts(learner) == ["an hour of work", "xy"]
    chosen = Tab(learner, "chosen").save("xy", settles=stamp(state["conflicts"][0]))
    assert (chosen.status_code, current_and_conflicts(learner)) == (204, ["xy"])
    assert restorable(learner) == {"an hour of work", "xy"}
    fresh.save("and more")
    assert current_and_conflicts(learner) == ["xy", "and more"]


def test_a_request_that_is_repeated_or_overtaken_is_no_conflict(learner):
    tab = Tab(learner, "a")
    tab.save("first", edit=1)
    tab.save("third", edit=3)
    tab.save("second", edit=2)
    assert current_and_conflicts(learner) == ["third"]
    Tab(learner, "b").save("fourth")
    tab.save("third", edit=3)
    assert current_and_conflicts(learner) == ["fourth"]


def test_tabs_that_agree_are_in_no_conflict(learner):
    one, two = Tab(learner, "one"), Tab(learner, "two")
    one.save("same")
    two.save("sam")
    assert two.save("same").status_code == 204


def test_the_history_takes_a_version_every_few_minutes_and_before_a_large_cut(learner):
    tab, long = Tab(learner, "a"), "x = 1\n" * 30
    for text in ("a", "ab", "abc"):
        tab.save(text)
    assert restorable(learner) == {"abc"}
    Draft.objects.update(since=F("since") - timedelta(minutes=6))
    for text in ("abcd", long, "oops"):
        tab.save(text)
    assert restorable(learner) == {"abc", long, "oops"}


def test_the_history_is_short_and_drops_a_conflicting_version_last(learner):
    stale = Tab(learner, "stale")
    Tab(learner, "first").save("first")
    stale.save("not chosen yet")
    for number in range(MAX_EARLIER_DRAFTS + 3):
        Tab(learner, f"t{number}").save(str(number))
    assert EarlierDraft.objects.count() == MAX_EARLIER_DRAFTS
    assert restorable(learner) == {"not chosen yet", *map(str, range(3, MAX_EARLIER_DRAFTS + 3))}


@pytest.mark.parametrize("seed", range(5))
def test_whatever_tabs_do_the_last_text_of_each_can_be_restored(learner, seed):
    rng, tabs, last = random.Random(seed), [Tab(learner, "t0")], {}
    for step in range(25):
        if rng.random() < 0.3 and len(tabs) < 5:
            tabs.append(Tab(learner, f"t{len(tabs)}"))
        tab = rng.choice(tabs)
        tab.save(last.setdefault(tab.writer, "") + f"{step} ")
        last[tab.writer] += f"{step} "
        assert set(last.values()) <= restorable(learner)


def test_a_guests_draft_and_history_are_kept_beside_the_accounts_own(learner):
    learner.user.set_password(PASSWORD)
    learner.user.save()
    learner.client.force_login(learner.user)
    Tab(learner, "own").save("the account's")
    guest = Guest()
    guest.answer("mask-fill", blank="inf")
    Tab(guest, "a").save("the guest's first")
    Tab(guest, "b").save("the guest's")
    guest.post("/accounts/login/", login=learner.user.email, password=PASSWORD)
    assert current_and_conflicts(guest) == ["the account's", "the guest's"]
    assert "the guest's first" in restorable(guest)
