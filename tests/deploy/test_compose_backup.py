"""The manual's own lines back up a compose stack, and restore it after all its data is gone."""

import re

import pytest

from tests.support import decoder
from tests.support.site import ROOT, Learner
from tests.support.stack import compose_stack

pytestmark = pytest.mark.stack


def test_a_learner_is_still_signed_in_and_has_their_work():
    section = (ROOT / "docs/operators/backups.md").read_text().partition("## Under compose")[2]
    back_up, restore = re.findall(r"```sh\n(.*?)```", section, re.DOTALL)[:2]
    with compose_stack() as stack:
        learner = Learner(stack.url)
        assert learner.verdict(learner.submit(decoder.RIGHT)) == "correct"
        stack.follow(back_up)
        stack.compose("down", "--volumes")
        stack.follow(restore)
        stack.wait_until_healthy()
        assert "data-solved-count>1<" in learner.session.get(stack.url + decoder.LESSON).text
        assert learner.verdict(learner.submit(decoder.TRANSPOSED)) == "wrong"
