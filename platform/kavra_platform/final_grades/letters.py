"""Letter scales, as teachers type them."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from ..scoring.final import LetterScale
from ..scoring.templatetags.grades import points

READY_SCALES = {
    "AA–FF": "AA 90\nBA 85\nBB 80\nCB 75\nCC 70\nDC 65\nDD 60\nFD 50\nFF 0",
    "A–F": "A 90\nB 80\nC 70\nD 60\nF 0",
}
MAX_LETTERS = 30
LINE = re.compile(r"(.{1,16}?)[\s:=;≥>]+%?(\d{1,3}(?:[.,]\d{1,2})?)\s?%?")


def as_text(scale: LetterScale | None) -> str:
    return "\n".join(f"{letter} {points(lowest)}" for letter, lowest in scale or ())


def parse_scale(text: str) -> list[tuple[str, float]]:
    """Reads a letter and its lowest percent from each line. Raises ValidationError."""
    scale: list[tuple[str, float]] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if not (found := LINE.fullmatch(line)):
            message = _("“%(line)s” is not a letter and its lowest percent, such as “BA 85”.")
            raise ValidationError(message % {"line": line[:40]})
        scale.append((found[1], float(found[2].replace(",", "."))))
    if len(dict(scale)) < len(scale) or len({lowest for _letter, lowest in scale}) < len(scale):
        raise ValidationError(_("Each letter, and each percent, may stand only once."))
    if len(scale) > MAX_LETTERS:
        raise ValidationError(_("A scale has at most %(count)s letters.") % {"count": MAX_LETTERS})
    if scale and min(lowest for _letter, lowest in scale) > 0:
        raise ValidationError(_("The lowest letter must start at 0, so that everyone gets one."))
    return sorted(scale, key=lambda each: -each[1])
