from tests.support.site import eventually


def tickets(site):
    """Returns the answers' tickets as (is running, tries). Other kinds are left out."""
    query = "SELECT lease IS NOT NULL, tries FROM grading_ticket WHERE kind = 'submission'"
    return site.rows(query)


def wait_until_running(site):
    """Waits until the short first try is over, so that a fault hits the run that counts."""
    eventually(lambda: site.rows("SELECT 1 FROM grading_ticket WHERE runs_long AND lease NOTNULL"))


def receipts(site):
    return site.rows("SELECT id, received_at FROM submissions_submission ORDER BY id")


def assert_nothing_lost(site, accepted):
    """Each accepted submission, all of them right, has its time and exactly one full score."""
    eventually(lambda: not tickets(site), 30)
    assert receipts(site) == accepted
    results = "SELECT submission_id, verdict, score FROM submissions_result ORDER BY 1"
    assert site.rows(results) == [(number, "correct", 1) for number, _ in accepted]
