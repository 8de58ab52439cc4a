from tests.site import eventually


def wait_until_running(site):
    eventually(lambda: site.rows("SELECT 1 FROM grading_ticket WHERE lease IS NOT NULL"))


def receipts(site):
    return site.rows("SELECT id, received_at FROM submissions_submission ORDER BY id")


def assert_nothing_lost(site, accepted):
    """Each accepted submission, all of them right, has its time and exactly one full score."""
    eventually(lambda: not site.rows("SELECT 1 FROM grading_ticket"), 30)
    assert receipts(site) == accepted
    results = "SELECT submission_id, verdict, score FROM submissions_result ORDER BY 1"
    assert site.rows(results) == [(number, "correct", 1) for number, _ in accepted]
