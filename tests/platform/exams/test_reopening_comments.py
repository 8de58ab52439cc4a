from kavra_platform.exams.collection import take_back_collected
from tests.platform.exams.conftest import grade_ended, wait
from tests.support.midterm import RIGHT


def test_a_comment_outlasts_reopening_and_its_answer_no_longer_counts(candidate, learner, slot):
    candidate.start()
    candidate.type("triple", program=RIGHT)
    wait(hours=3)
    grade_ended(slot)
    sent = learner.user.submission_set.get()
    candidate.exam.comments.create(submission=sent, text="Well done")
    assert learner.user.result_set.count() == 1
    take_back_collected(candidate.exam.sittings.get())
    assert candidate.exam.comments.get().text == "Well done"
    assert (learner.user.result_set.count(), learner.user.submission_set.get().mode) == (0, "run")
