"""Recognises rows that are not learners: titles, totals, staff, test accounts and dropouts."""

import re

from django.utils.translation import gettext as _

from ...core.text import normalized
from .headers import Cell
from .problems import quoted

DATE = re.compile(r"([0-3]?\d[./][0-3]?\d[./]20\d\d|20\d\d-[01]\d-[0-3]\d)( [\d:]+)?")
NUMBERED_HEADING = re.compile(r"\d\. \w.*")
# These patterns match normalized text without its digits.
LABEL = re.compile(
    "points(possible)?|(max|maximum)(points|score|grade)?|outof|(due)?date|count|sum|range|"
    "(class|overall|group)?(average|mean|median)|(grand)?totals?(students|enrolled|count)?|"
    "page(of)?|students|records|signature|"
    "puan(lar)?|(olasi|mumkunolan|alinabilecek|tam)puan(lar)?|tarih|(sinif)?ortalama(si)?|sayfa|"
    "(genel)?toplam((ogrenci|kayit|kisi)(sayisi)?)?|(ogrenci|kayit)sayisi|ogrenci|imza|"
    "kayit(listelendi|bulundu)"
)
TEST_NAME = re.compile("(test|demo|deneme)(student|ogrenci(si)?)|(student|ogrenci(si)?)(test|demo)")
MADE_BY_SYSTEM = re.compile("previewuser|zzdemo|zzstudent")
NOT_A_LEARNER = re.compile(
    "^(ta|gsi|no|false|hayir|maintain|reader|staff|owner)$|teacher|instructor|assistant|lecturer|"
    "professor|faculty|tutor|grader|designer|builder|observer|manager|admin|organi[sz]er|"
    "ogretmen|egitmen|egit(ici|imci)|ogretim(uyesi|elemani|gorevlisi)|asistan|yonetici|duzenleyen|"
    "duzenleyici|gozlemci|"
    "drop(ped|delete|course|$)|withdr[ae]w|waitlist|^waiting$|inactive|suspended|unenrolled|"
    "notenrolled|cancell?ed|deleted|unavailable|"
    "pasif|cekil(di|mis|en)|birakti|silin(di|mis)|iptal|askiyaalin"
)


def title_key(text: str) -> str:
    """Normalizes a title and removes its digits, which change from page to page."""
    return re.sub(r"\d", "", normalized(text[:300]))


def row_title_key(cells: list[Cell]) -> tuple[str, ...]:
    return tuple(title_key(cell) for cell in cells[:20] if cell and isinstance(cell, str))


def is_number(text: str) -> bool:
    """Tells whether the text can be a student number, unlike "3 students", "Term: 2" or a date."""
    words = text.split()
    has_word = len(words) > 1 and any(word.isalpha() and len(word) > 2 for word in words)
    return any(map(str.isdigit, text)) and not (has_word or ":" in text or DATE.fullmatch(text))


def _is_label(text: str) -> bool:
    return bool(LABEL.fullmatch(title_key(text)))


def _is_remark(text: str) -> bool:
    """Tells whether the text is a comment or label, which no name or number looks like."""
    is_marked = ":" in text or text.startswith(("*", "# ")) or NUMBERED_HEADING.fullmatch(text)
    return bool(is_marked or DATE.fullmatch(text) or text.count(" ") > 5 or _is_label(text))


def is_note(number: str, name: str, cells: list[Cell]) -> bool:
    """Tells whether a row without an email address is a title, total or comment."""
    if _is_label(name) and not (is_number(number) and len(number) > 4):
        return True
    if is_number(number) and not NUMBERED_HEADING.fullmatch(number):
        return False
    # A person whose cells are in the wrong columns must give an error, and not be skipped.
    if any("@" in cell and ":" not in cell for cell in cells if isinstance(cell, str)):
        return False
    return not (number or name) or _is_remark(number) or _is_remark(name)


def reason_to_skip(number: str, name: str, email: str, statuses: list[str]) -> str | None:
    shown, plain = quoted(name), normalized(name[:300])
    # A "Test Student" with a number or an address was added on purpose.
    has_details = "@" in email or number.isdigit()
    if MADE_BY_SYSTEM.search(plain) or (TEST_NAME.fullmatch(plain) and not has_details):
        return _("Left out: {value} is a test account.").format(value=shown)
    for status in filter(None, statuses):
        if all(NOT_A_LEARNER.search(normalized(part)) for part in status[:200].split(",")):
            return _("Left out: {value} has the role or status {status}.").format(
                value=shown, status=quoted(status)
            )
    return None
