"""Converts LaTeX to MathML without style attributes, which the Content-Security-Policy refuses."""

import re
from typing import NamedTuple

from math_core import LatexError, LatexToMathML

LONGEST_FORMULA = 4000
MAX_NESTING = 500
NESTING = re.compile(r"\\.|[{^_]")
DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|providecommand|[gex]?def|let)(?![A-Za-z])")
PERCENT = re.compile(r"\\.|%")
PERCENTAGE = re.compile(r"\\.|(?<=[0-9])%")
ROW_SPACING = re.compile(r"\\\\\*?\[ *-?[\d.]+ *(?:pt|em|ex|mm|cm|in|mu) *\]")

TAGS = set(
    "math mrow mi mn mo ms mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover"  # noqa: SIM905
    " mmultiscripts mprescripts mtable mtr mtd mstyle mpadded mphantom menclose".split()
)
ATTRIBUTES = set(
    "class display displaystyle scriptlevel mathvariant stretchy symmetric largeop movablelimits"  # noqa: SIM905
    " form lspace rspace minsize maxsize accent accentunder linethickness width height depth"
    " voffset notation columnspan rowspan mathcolor mathsize".split()
)
# Each style that the converter writes, and the class in maths.css that stands for it.
CLASSES = {
    "text-align:left": "math-left",
    "justify-items:start": "math-left",
    "text-align:right": "math-right",
    "justify-items:end": "math-right",
    **{
        f"border-{side}:0.05em {line} currentcolor": f"math-{line}-{side}"
        for side in ("top", "left", "right")
        for line in ("solid", "dashed")
    },
    **{f"padding-{side}:0": f"math-tight-{side}" for side in ("top", "bottom", "left", "right")},
    "padding-left:0.1em": "math-narrow",
    "padding-right:0.1em": "math-narrow",
    "padding-left:1em": "math-indent",
    "padding-top:0.1667em": "math-roomy",
    "width:100%": "math-full",
    "width:50%": "math-half",
    "width:7.5%": "math-margin",
    "math-shift:compact": "math-compact",
    "font-variant-caps:small-caps": "math-small-caps",
}
STYLE_AS_ATTRIBUTE = {"color": "mathcolor", "font-size": "mathsize"}
DRAWN_NOTATIONS = {"box", "actuarial", "updiagonalstrike", "downdiagonalstrike"}
STYLED_TAG = re.compile(r'<(\w+)([^<>]*?) style="([^"]*)"([^<>]*)>')
NEGATIVE_SPACE = re.compile(r'<mspace style="margin-left:-([\d.]+)(r?em|ex);"/>')
WIDEST_NEGATIVE_EM = 10
RULED_ROW = re.compile(r'<mtr>(<mtd style="(border-top:[^;"]*))')


class BadMaths(Exception):
    pass


class Formula(NamedTuple):
    mathml: str
    lost: list[str]
    """The formatting that a page cannot show, in words for the author."""


def _refuse_deep(latex: str) -> None:
    """The converter recurses without a bound, and running out of stack ends the whole process."""
    if len(latex) > LONGEST_FORMULA or len(NESTING.findall(latex)) > MAX_NESTING:
        limit = f"{LONGEST_FORMULA} characters, or of {MAX_NESTING} commands and groups"
        raise BadMaths(f"it is over the limit of {limit}")
    if found := DEFINITION.search(latex):
        raise BadMaths(f"{found[0]} is not supported")


def _negative_space(found: re.Match[str]) -> str:
    """Writes a negative width as CSS classes: powers of two, in eighteenths of an em."""
    ems = float(found[1]) / (2 if found[2] == "ex" else 1)
    if ems > WIDEST_NEGATIVE_EM:
        return found[0]
    steps = (f" math-back-{2**bit}" for bit in range(8) if round(ems * 18) & 2**bit)
    return f'<mspace class="math-back{"".join(steps)}"/>'


def _without_styles(mathml: str) -> Formula:
    lost = []

    def restyled(found: re.Match[str]) -> str:
        tag, before, style, after = found.groups()
        classes, attributes = {}, ""
        for declaration in filter(None, style.split(";")):
            name, _, value = (part.strip() for part in declaration.partition(":"))
            if known := CLASSES.get(f"{name}:{value}"):
                classes[known] = True
            elif name in STYLE_AS_ATTRIBUTE and tag in TAGS:
                attributes += f' {STYLE_AS_ATTRIBUTE[name]}="{value}"'
            elif f' {name}="{value}"' not in before:
                lost.append(f"the style `{name}: {value}`")
        if classes:
            attributes += f' class="{" ".join(classes)}"'
        return f"<{tag}{before}{attributes}{after}>"

    # A rule must cross the whole table, also where its row has fewer cells.
    mathml = RULED_ROW.sub(r'<mtr style="\2">\1', mathml)
    return Formula(STYLED_TAG.sub(restyled, NEGATIVE_SPACE.sub(_negative_space, mathml)), lost)


def _with_percent_signs(latex: str, *, display: bool) -> str:
    """Escapes each `%` that is meant to be seen, since LaTeX would drop the rest of its line."""
    may_have_comments = display and "\n" in latex
    signs = PERCENTAGE if may_have_comments else PERCENT
    return signs.sub(lambda found: "\\%" if found[0] == "%" else found[0], latex)


def to_mathml(latex: str, *, display: bool) -> Formula:
    """Converts one formula. Raises BadMaths."""
    _refuse_deep(latex)
    try:
        converter = LatexToMathML(fancy_error=False)
        # The converter would print it as text.
        plain = _with_percent_signs(ROW_SPACING.sub(r"\\\\ ", latex), display=display)
        mathml = converter.convert_with_local_state(plain, displaystyle=display)
    except LatexError as error:
        raise BadMaths(re.sub(r"^\d+: ", "", str(error)).rstrip(".")) from None
    mathml, lost = _without_styles(mathml)
    lost += [f"the space in `{spacing}`" for spacing in ROW_SPACING.findall(latex)]
    notations = " ".join(re.findall(r'<menclose notation="([^"]*)"', mathml)).split()
    lost += [f"the enclosure `{name}`" for name in notations if name not in DRAWN_NOTATIONS]
    if "\\\\" in latex and "<mtable" not in mathml:
        lost.append("a line break outside an environment such as `aligned`")
    return Formula(mathml, lost)
