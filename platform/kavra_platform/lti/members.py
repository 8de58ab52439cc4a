"""Reads a course's members from its LMS, as a roster to preview."""

from itertools import islice

from django.utils.translation import gettext as _
from pylti1p3.names_roles import NamesRolesProvisioningService

from ..roster.reading.file import Roster
from ..roster.reading.person import Person, error_in
from ..roster.reading.problems import MAX_ROWS, Problem
from .claims import Member, Role, role_among
from .http import paged
from .models import Identity, LinkedCourse
from .services import Connector, Failure, calling


def _members_of(course: LinkedCourse) -> list[Member]:
    if not course.members_url:
        raise Failure(_("The LMS does not share this course's members with Kavra."))
    with calling(), Connector(course.platform) as connector:
        service = NamesRolesProvisioningService(
            connector, {"context_memberships_url": course.members_url}
        )
        listed = islice(paged(service.get_members_page, course.members_url), MAX_ROWS + 1)
        members = list(map(Member.model_validate, listed))
    if len(members) > MAX_ROWS:
        raise Failure(_("The LMS's list has too many pages, or takes too long."))
    # Pages can overlap when someone enrols while they are read.
    return list({each.user_id: each for each in members}.values())


def fetch_roster(course: LinkedCourse) -> Roster:
    """Raises Failure."""
    roster, staff = Roster(), []
    # Moodle lists a non-editing teacher as a learner, and launches them as a teacher.
    on_staff = Identity.objects.filter(
        issuer=course.platform.issuer, user__staff_roles__klass=course.klass
    )
    known_staff = set(on_staff.values_list("subject", flat=True))
    for member in _members_of(course):
        if member.status.lower() not in ("", "active") or not (role := role_among(member.roles)):
            continue
        if role is not Role.LEARNER or member.user_id in known_staff:
            staff.append(member.full_name or member.user_id)
            continue
        row = len(roster.people) + 1
        details = {"number": member.lis_person_sourcedid, "email": member.email.lower()}
        for field, value in details.items():
            # A teacher cannot mend the LMS's list, and its id says who this is.
            if error := error_in(field, value):
                roster.notes.append(Problem(_("%(why)s It is left out.") % {"why": error}, row))
                details[field] = ""
        name = member.full_name or member.user_id[:150]
        roster.people[row] = Person(details["number"], name, details["email"], "")
        roster.lms_user_ids[row] = member.user_id
    if staff:
        note = _("Staff get their role when they open Kavra from the LMS: %(names)s")
        roster.notes.append(Problem(note % {"names": ", ".join(staff[:50])}))
    if not roster.people:
        raise Failure(_("The LMS lists no learners in this course."))
    return roster
