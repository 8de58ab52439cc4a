"""The actions that the audit log records. An id is stored, so it never changes; its words may."""

from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _


class Action(models.TextChoices):
    # Courses
    COURSE_MADE_PRIVATE = (
        "course_made_private",
        _("Set the course “%(course)s”: private, answers %(reveal)s"),
    )
    COURSE_OPENED = "course_opened", _("Set the course “%(course)s”: open, answers %(reveal)s")
    LESSON_OPENED = (
        "lesson_opened",
        _("Opened the lesson “%(lesson)s” of “%(course)s” to outsiders"),
    )
    OWNER_ADDED = "owner_added", _("Made them an owner of the course “%(course)s”")
    OWNER_REMOVED = "owner_removed", _("Took them off the owners of the course “%(course)s”")
    REGRADE_UNDONE = "regrade_undone", _("Took back a regrade of “%(question)s”")
    QUESTION_VOIDED = "question_voided", _("Made “%(question)s” count for nobody")
    QUESTION_REGRADED = "question_regraded", _("Regraded “%(question)s”")
    LESSON_CLOSED = (
        "lesson_closed",
        _("Closed the lesson “%(lesson)s” of “%(course)s” to outsiders"),
    )

    # Accounts and rights
    ACCOUNT_ERASED = "account_erased", _("Erased the account and its data")
    ACCOUNT_DETACHED = "account_detached", _("Detached the account from their place")
    RIGHTS_INVITATION_MADE = (
        "rights_invitation_made",
        _("Made an invitation link that gives rights"),
    )
    RIGHTS_INVITATION_CANCELLED = (
        "rights_invitation_cancelled",
        _("Cancelled an invitation link that gives rights"),
    )
    LINKS_ENDED = "links_ended", _("Ended the links that they had made: %(count)s")
    AUTHOR_REVOKED = "author_revoked", _("Took away their right to author")
    AUTHOR_GRANTED = "author_granted", _("Made them an author")
    TEACHER_REVOKED = "teacher_revoked", _("Took away their right to start classes")
    TEACHER_GRANTED = "teacher_granted", _("Let them start classes")
    ADMIN_REVOKED = "admin_revoked", _("Took away their rights as a site admin")
    ADMIN_GRANTED = "admin_granted", _("Made them a site admin")
    ACCOUNT_DEACTIVATED = "account_deactivated", _("Deactivated the account")
    ACCOUNT_REACTIVATED = "account_reactivated", _("Reactivated the account")
    RESET_LINK_MADE = "reset_link_made", _("Made a password reset link")
    PASSWORD_RESET = "password_reset", _("Chose a password by a reset link")

    # Classes
    TEACHER_ADDED = "teacher_added", _("Made them a teacher")
    ASSISTANT_ADDED = "assistant_added", _("Made them an assistant")
    STAFF_REMOVED = "staff_removed", _("Took them off the staff")
    CLASS_STARTED = "class_started", _("Started the class")
    SETTINGS_CHANGED = (
        "settings_changed",
        _("Changed the settings: answers %(reveal)s, joining by code %(joinable)s"),
    )
    GIVING_UP_ALLOWED = "giving_up_allowed", _("Let learners give questions up")
    GIVING_UP_REFUSED = "giving_up_refused", _("Stopped letting learners give questions up")
    TIME_ZONE_CHANGED = "time_zone_changed", _("Changed the time zone to %(zone)s")
    SECTION_REMOVED = "section_removed", _("Removed the section %(section)s, with its extensions")
    JOIN_CODE_RENEWED = "join_code_renewed", _("Made a new join code")

    # Assignments and scores
    SCORE_SET = "score_set", _("Set the score of “%(question)s” to %(percent)s percent")
    SCORE_REMOVED = "score_removed", _("Removed the score set by hand for “%(question)s”")
    HIGHER_SCORE_KEPT = (
        "higher_score_kept",
        _("Kept the higher of two scores set for %(question)s, over %(percent)s%%"),
    )
    ASSIGNMENT_UPDATED = (
        "assignment_updated",
        _("Updated the assignment “%(lesson)s” to its lesson: from %(before)s to %(after)s points"),
    )
    PRACTICE_RELEASED = "practice_released", _("Released the lesson “%(lesson)s” for practice")
    PRACTICE_WITHDRAWN = "practice_withdrawn", _("Withdrew the lesson “%(lesson)s” from practice")
    ASSIGNMENT_SET = (
        "assignment_set",
        _(
            "Set the assignment “%(lesson)s”: opens %(opens)s, due %(due)s, late until %(late)s at"
            " %(percent)s percent, attempts %(attempts)s, scoring %(scoring)s"
        ),
    )
    EXTENSION_GIVEN = (
        "extension_given",
        _("Extended “%(lesson)s”%(section)s: due %(due)s, extra attempts %(attempts)s"),
    )
    EXTENSION_WITHDRAWN = (
        "extension_withdrawn",
        _(
            "Withdrew an extension of “%(lesson)s”%(section)s: due %(due)s, extra attempts "
            "%(attempts)s"
        ),
    )
    DRAW_SET = "draw_set", _("Set the questions for each learner in “%(lesson)s”: %(draw)s")
    EXAM_SET = (
        "exam_set",
        _(
            "Set the exam “%(lesson)s”: from %(opens)s to %(due)s, %(minutes)s minutes, feedback "
            "%(feedback)s, attempts %(attempts)s, scoring %(scoring)s, scores %(scores)s, keys "
            "%(keys)s"
        ),
    )
    WINDOW_SET = "window_set", _("Set a window for “%(lesson)s”%(section)s: %(opens)s to %(due)s")
    WINDOW_WITHDRAWN = (
        "window_withdrawn",
        _("Withdrew a window for “%(lesson)s”%(section)s: %(opens)s to %(due)s"),
    )
    TIME_FACTOR_SET = "time_factor_set", _("Set their time in exams to %(factor)s times the usual")
    TIME_ADDED = "time_added", _("Gave them %(minutes)s more minutes in “%(lesson)s”")
    TIME_ADDED_FOR_ALL = (
        "time_added_for_all",
        _("Gave %(minutes)s more minutes in “%(lesson)s” to learners: %(count)s"),
    )
    SITTING_REOPENED = "sitting_reopened", _("Reopened “%(lesson)s” for %(minutes)s minutes")
    SCORES_RELEASED = "scores_released", _("Released the scores of “%(lesson)s”")
    KEYS_RELEASED = "keys_released", _("Released the keys of “%(lesson)s”")
    POINTERS_ON = "pointers_on", _("Turned line pointers on in “%(lesson)s”")
    POINTERS_OFF = "pointers_off", _("Turned line pointers off in “%(lesson)s”")
    ASSIGNMENT_REMOVED = "assignment_removed", _("Removed the assignment “%(lesson)s”")
    ASSIGNMENT_RESTORED = "assignment_restored", _("Brought back the assignment “%(lesson)s”")
    EXCUSED = "excused", _("Excused them from “%(lesson)s”")
    EXCUSAL_WITHDRAWN = "excusal_withdrawn", _("Stopped excusing them from “%(lesson)s”")
    DATES_SHIFTED = "dates_shifted", _("Moved the dates of “%(lesson)s” by days: %(days)s")
    REMINDER_SENT = "reminder_sent", _("Sent a reminder of “%(lesson)s” to learners: %(count)s")

    # Marking
    MARK_CHANGED = (
        "mark_changed",
        _("Marked their answer to “%(question)s” after the release: %(percent)s percent"),
    )
    RUBRIC_CHANGED = "rubric_changed", _("Changed the rubric of “%(question)s”")
    MARKS_RELEASED = "marks_released", _("Released the marks of “%(lesson)s”")
    MARKS_HIDDEN = "marks_hidden", _("Hid the marks of “%(lesson)s” again")

    # The final grade
    SCHEME_CHANGED = "scheme_changed", _("Set how the final grade is worked out: %(summary)s")
    COLUMN_SET = "column_set", _("Set the column “%(column)s”, out of %(points)s")
    COLUMN_REMOVED = "column_removed", _("Removed the column “%(column)s”")
    COLUMN_SCORE_SET = "column_score_set", _("Entered or changed their score in “%(column)s”")
    TERM_CLOSED = "term_closed", _("Closed the term, which froze the gradebook")
    TERM_REOPENED = "term_reopened", _("Reopened the term")
    CLASS_COPIED = "class_copied", _("Copied the class from “%(name)s”")
    CLASS_ARCHIVED = "class_archived", _("Archived the class")
    CLASS_UNARCHIVED = "class_unarchived", _("Took the class out of the archive")

    # The roster
    ENROLMENT_ERASED = "enrolment_erased", _("Erased a place on the roster")
    INVITATION_ACCEPTED = "invitation_accepted", _("Accepted an invitation")
    JOIN_APPROVED_AS_LISTED = (
        "join_approved_as_listed",
        _("Approved their request to join, as a person on the list"),
    )
    JOIN_APPROVED_AS_NEW = (
        "join_approved_as_new",
        _("Approved them as a learner who is not on the list"),
    )
    JOIN_DECLINED = "join_declined", _("Declined their request to join")
    ROSTER_IMPORTED = (
        "roster_imported",
        _("Imported a roster: %(added)s added, %(changed)s changed, %(dropped)s dropped"),
    )
    INVITATION_MADE = "invitation_made", _("Made an invitation link")
    INVITATIONS_MADE = "invitations_made", _("Made invitation links: %(count)s")
    INVITATIONS_MAILED = "invitations_mailed", _("Sent invitation links by mail: %(count)s")
    INVITATIONS_CANCELLED = "invitations_cancelled", _("Cancelled invitation links")
    ENROLMENTS_MERGED = "enrolments_merged", _("Merged their two places in the class")
    LEARNER_ADDED = "learner_added", _("Added them to the roster")
    SECTION_CHANGED = "section_changed", _("Moved them to the section %(section)s")
    DETAILS_CHANGED = "details_changed", _("Changed their details on the roster")
    LEARNER_DROPPED = "learner_dropped", _("Dropped them from the class")
    LEARNER_RESTORED = "learner_restored", _("Put them back in the class")
    JOINED_BY_CODE = "joined_by_code", _("Joined by the code")
    JOIN_REQUESTED = "join_requested", _("Asked to join by the code")

    # LTI
    JOINED_FROM_LMS = "joined_from_lms", _("Joined from the LMS")
    LMS_ACCOUNT_CONNECTED = "lms_account_connected", _("Connected their account in “%(lms)s”")
    LMS_LINKED = "lms_linked", _("Linked the class to “%(title)s” in “%(lms)s”")
    LMS_UNLINKED = "lms_unlinked", _("Unlinked the class from “%(lms)s”")
    LMS_SAVED = "lms_saved", _("Set the details of the LMS “%(lms)s”")
    LMS_LINK_MADE = "lms_link_made", _("Made a registration link for the LMS “%(lms)s”")
    LMS_REMOVED = "lms_removed", _("Removed the LMS “%(lms)s”")
    LTI_KEY_ROTATED = "lti_key_rotated", _("Replaced the key for LTI")


def action_choices() -> list[tuple[str, Any]]:
    """A function, so that a new action needs no migration."""
    return Action.choices
