"""A teacher imports a roster, and an invited learner joins and resets their password."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.site import PASSWORD
from tests.support.wcag import WCAG

pytestmark = pytest.mark.lengthy

FILE = "Güz listesi\nÖĞRENCİ NO;AD;SOYAD;E-POSTA;ŞUBE\n00042;Işıl;Çağ;isil@example.org;A\n"
START = f"""
from kavra_platform.teaching.new_class import start_class
teacher = User.objects.create_user("teacher@example.org", "{PASSWORD}", name="Teacher")
start_class(Class(name="Fall", course=Course.objects.first()), teacher)
"""


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_import_invite_join_reset(site, open_page):
    site.manage("shell", "-c", START)
    teacher = open_page(site)
    teacher.goto("/classes/fall/roster/import/")
    teacher.locator("[name=login]").fill("teacher@example.org")
    teacher.locator("[name=password]").fill(PASSWORD)
    press(teacher, "Sign in")
    file = {"name": "liste.csv", "mimeType": "text/csv", "buffer": FILE.encode("cp1254")}
    teacher.locator("[name=file]").set_input_files(file)
    press(teacher, "Preview the import")
    press(teacher, "Confirm the import")
    teacher.get_by_role("link", name="Işıl Çağ").click()
    press(teacher, "Make an invitation link")

    learner = open_page(site)
    learner.goto(teacher.locator("#link").input_value())
    learner.locator("[name=password1]").fill(PASSWORD)
    press(learner, "Make an account and join")
    expect(learner.locator("main")).to_contain_text("You sign in as isil@example.org.")

    teacher.goto(teacher.url)
    press(teacher, "Make a password reset link")
    forgetful = open_page(site)
    forgetful.goto(teacher.locator("#link").input_value())
    forgetful.locator("[name=password]").fill("another long phrase")
    press(forgetful, "Save")
    expect(forgetful.locator(".who")).to_have_text("Işıl Çağ")


def test_a_teacher_says_which_column_is_which(site, open_page):
    site.manage("shell", "-c", START.replace("teacher@", "other@").replace("Fall", "Spring"))
    teacher = open_page(site, viewport={"width": 390, "height": 800})
    teacher.goto("/classes/spring/roster/import/")
    teacher.locator("[name=login]").fill("other@example.org")
    teacher.locator("[name=password]").fill(PASSWORD)
    press(teacher, "Sign in")
    text = "Matrikel;Vorname;Nachname;Fach\n00042;Işık;Örnek;Physik\n00043;Çağrı;Deneme;Physik"
    file = {"name": "liste.csv", "mimeType": "text/csv", "buffer": text.encode()}
    teacher.locator("[name=file]").set_input_files(file)
    press(teacher, "Preview the import")
    chosen = {"Matrikel": "Student number", "Vorname": "First name", "Nachname": "Surname"}
    for title, meaning in chosen.items():
        teacher.get_by_label(title, exact=True).select_option(label=meaning)
    assert Axe().run(teacher, options={"runOnly": WCAG}).response["violations"] == []
    press(teacher, "Preview with these columns")
    press(teacher, "Confirm the import")
    expect(teacher.get_by_role("row", name="Işık Örnek")).to_contain_text("00042")
