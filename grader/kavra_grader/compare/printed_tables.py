"""Removes what pandas prints about names and dtypes, since those do not count."""

import re

FOOTER = re.compile(r"(?:(?:Freq|Name|Length): .{1,200}, )?dtype: \S.{0,80}|Categories \(.*")
MISSING = re.compile(r"<NA>|\bNaT\b")
# Stands between the label and the value in each row of a printed Series.
GAP = "   "


def without_dtypes(text: str) -> str:
    """Keeps the number of lines, which feedback refers to."""
    lines, under_series = [], False
    for line in MISSING.sub("NaN", text).split("\n"):
        is_footer = under_series and bool(FOOTER.fullmatch(line))
        lines.append("" if is_footer else line)
        under_series = is_footer or GAP in line
    return "\n".join(lines)
