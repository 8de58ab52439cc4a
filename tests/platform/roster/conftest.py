import re

import pytest

from kavra_platform.roster.importing import import_people
from kavra_platform.roster.reading.file import read_roster
from tests.platform.conftest import Guest
from tests.platform.roster.files import PEOPLE, as_csv
from tests.support.site import PASSWORD

ROSTER = "/classes/fall/roster/"


@pytest.fixture
def isil(klass, teacher):
    """The first enrolment of the imported sample."""
    import_people(klass, read_roster(as_csv(*PEOPLE)).people, teacher.user)
    return klass.enrolments.get(email="isil@example.org")


def page_of(enrolment):
    return f"{ROSTER}{enrolment.pk}/"


def link_for(staff, enrolment, button="invite"):
    page = staff.post(page_of(enrolment), **{button: ""}).text
    found = re.search(r'id="link" value="http://testserver([^"]+)"', page)
    return found and found[1]


def sign_up_by(link, email="isil@example.org", visitor=None):
    visitor = visitor or Guest()
    visitor.reply = visitor.post(link, name="Işıl", email=email, password1=PASSWORD)
    return visitor


def signs_in(email, password=PASSWORD):
    return Guest().post("/accounts/login/", login=email, password=password).status_code == 302
