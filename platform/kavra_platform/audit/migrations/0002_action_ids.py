"""Replaces the English sentence in each entry with the id of its action."""

from typing import Any

from django.db import migrations, models

import kavra_platform.audit.actions

IDS = {
    "Set the course “%(course)s”: private, answers %(reveal)s": "course_made_private",
    "Set the course “%(course)s”: open, answers %(reveal)s": "course_opened",
    "Made them an owner of the course “%(course)s”": "owner_added",
    "Took them off the owners of the course “%(course)s”": "owner_removed",
    "Took back a regrade of “%(question)s”": "regrade_undone",
    "Made “%(question)s” count for nobody": "question_voided",
    "Regraded “%(question)s”": "question_regraded",
    "Erased the account and its data": "account_erased",
    "Detached the account from their place": "account_detached",
    "Took away their right to author": "author_revoked",
    "Made them an author": "author_granted",
    "Took away their right to start classes": "teacher_revoked",
    "Let them start classes": "teacher_granted",
    "Took away their rights as a site admin": "admin_revoked",
    "Made them a site admin": "admin_granted",
    "Deactivated the account": "account_deactivated",
    "Reactivated the account": "account_reactivated",
    "Made a password reset link": "reset_link_made",
    "Chose a password by a reset link": "password_reset",
    "Made them a teacher": "teacher_added",
    "Made them an assistant": "assistant_added",
    "Took them off the staff": "staff_removed",
    "Started the class": "class_started",
    "Changed the settings: answers %(reveal)s, joining by code %(joinable)s": "settings_changed",
    "Removed the section %(section)s, with its extensions": "section_removed",
    "Made a new join code": "join_code_renewed",
    "Set the score of “%(question)s” to %(percent)s percent": "score_set",
    "Removed the score set by hand for “%(question)s”": "score_removed",
    "Kept the higher of two scores set for %(question)s, over %(percent)s%%": "higher_score_kept",
    "Set the assignment “%(lesson)s”: opens %(opens)s, due %(due)s, late until %(late)s at %(percent)s percent, attempts %(attempts)s, scoring %(scoring)s": "assignment_set",
    "Extended “%(lesson)s”%(section)s: due %(due)s, extra attempts %(attempts)s": "extension_given",
    "Withdrew an extension of “%(lesson)s”%(section)s: due %(due)s, extra attempts %(attempts)s": "extension_withdrawn",
    "Removed the assignment “%(lesson)s”": "assignment_removed",
    "Erased a place on the roster": "enrolment_erased",
    "Accepted an invitation": "invitation_accepted",
    "Imported a roster: %(added)s added, %(changed)s changed, %(dropped)s dropped": "roster_imported",
    "Made an invitation link": "invitation_made",
    "Made invitation links: %(count)s": "invitations_made",
    "Cancelled invitation links": "invitations_cancelled",
    "Merged their two places in the class": "enrolments_merged",
    "Added them to the roster": "learner_added",
    "Moved them to the section %(section)s": "section_changed",
    "Changed their details on the roster": "details_changed",
    "Dropped them from the class": "learner_dropped",
    "Put them back in the class": "learner_restored",
}


def store_ids(apps: Any, _editor: Any) -> None:
    entries = apps.get_model("audit", "Entry").objects
    for sentence in IDS.keys() & set(entries.values_list("action", flat=True).distinct()):
        entries.filter(action=sentence).update(action=IDS[sentence])


class Migration(migrations.Migration):
    # The roster's migration looks for two of the sentences.
    dependencies = [("audit", "0001_initial"), ("roster", "0003_find_link_makers")]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="action",
            field=models.TextField(choices=kavra_platform.audit.actions.action_choices),
        ),
        migrations.RunPython(store_ids),
    ]
