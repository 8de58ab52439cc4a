"""Formulas and colours as Chromium draws them, under a policy that allows no inline style."""

import pytest

from kavra_grader.markup import to_html
from tests.figures.gallery import FILES, SITE_SHEETS
from tests.support.site import ROOT

LINKS = "".join(f'<link rel="stylesheet" href="/static/{sheet}.css">' for sheet in SITE_SHEETS)
TABLE = r"\begin{array}{%s} a & b \\ %s c & d \end{array}"
STYLE = "(element, name) => getComputedStyle(element)[name]"


def added(gallery, body, theme=""):
    path = f"/{len(gallery.pages)}.html"
    chosen = f' data-theme="{theme}"' if theme else ""
    gallery.pages[path] = (
        f'<!doctype html><html{chosen}><meta charset="utf-8"><link rel="icon" href="data:,">'
        f'{LINKS}<main class="prose">{body}</main>'
    )
    return path


@pytest.fixture
def show(gallery, open_page):
    def show(body, theme="", **options):
        page = open_page(gallery, **options)
        page.goto(added(gallery, body, theme))
        return page

    return show


def formulas(*sources):
    return "".join(to_html(f"$${source}$$") for source in sources)


def test_formatting_changes_what_is_drawn(show, gallery):
    sources = [
        *("xy", r"\color{red}xy", r"\textcolor{blue}{x}y", r"\boxed{xy}", r"x\!\!y"),
        *(r"\cancel{xy}", r"\bcancel{xy}", r"\xcancel{xy}", r"\angl{xy}"),
        *(r"\text{xy}", r"\text{\Large xy}", r"\textsf{xy}", r"\textsc{xy}"),
        *(TABLE % ("cc", rule) for rule in ("", r"\hline", r"\hdashline")),
        *(TABLE % (columns, "") for columns in ("c|c", "|cc", "c:c")),
    ]
    page, drawn = show(""), {}
    for source in sources:
        page.goto(added(gallery, formulas(source)))
        drawn.setdefault(page.locator("main").screenshot(), []).append(source)
    assert [alike for alike in drawn.values() if len(alike) > 1] == []


def test_the_rule_under_a_table_crosses_all_of_it(show):
    def bottom_right(rule):
        page = show(formulas(rf"\begin{{array}}{{cc}} a & b \\ {rule} \end{{array}}"))
        cell = page.locator("mtd").nth(1).bounding_box()
        y = cell["y"] + cell["height"] - 2
        return page.screenshot(clip={"x": cell["x"] + 4, "y": y, "width": 8, "height": 5})

    assert bottom_right(r"\hline") != bottom_right("")


def test_a_colour_is_the_authors_and_is_lightened_in_the_dark(show):
    def colour(theme):
        return show(formulas(r"\color{blue} x"), theme).locator("mi").evaluate(STYLE, "color")

    assert (colour("light"), colour("dark")) == ("rgb(0, 0, 255)", "color(srgb 0.5 0.5 1)")


@pytest.mark.parametrize(
    ("system", "theme", "media", "is_dark"),
    [
        ("light", "", "screen", False),
        ("dark", "", "screen", True),
        ("dark", "light", "screen", False),
        ("light", "dark", "screen", True),
        ("dark", "dark", "print", False),
    ],
)
def test_the_theme_follows_the_choice_or_else_the_system(show, system, theme, media, is_dark):
    page = show("<p>Text</p>", theme, color_scheme=system)
    page.emulate_media(media=media)
    ink = "rgb(230, 234, 236)" if is_dark else "rgb(30, 37, 40)"
    assert page.locator("p").evaluate(STYLE, "color") == ink


def test_no_colour_needs_a_function_that_older_phones_lack():
    sheets = [path for top in ("platform", "grader") for path in (ROOT / top).rglob("*.css")]
    assert [path.name for path in sheets if "light-dark(" in path.read_text()] == []
    # These two do without it where they must.
    mixing = {path.name for path in sheets if "color-mix(" in path.read_text()}
    assert mixing == {"tokens.css", "maths.css"}


def test_a_heat_map_has_its_shades_without_color_mix(show, monkeypatch, tmp_path):
    path = "/static/web/tokens.css"
    (older := tmp_path / "tokens.css").write_text(
        FILES[path].read_text().replace("color-mix(", "unknown(")
    )
    monkeypatch.setitem(FILES, path, older)
    page = show("".join(f'<div class="heat-{n}">&nbsp;</div>' for n in range(10)))
    assert len({cell.screenshot() for cell in page.locator("div").all()}) == 10
    assert "linear-gradient" in page.locator(".heat-5").evaluate(STYLE, "backgroundImage")


def test_every_page_links_the_sheet_for_formulas():
    assert "web/maths.css" in (ROOT / "platform/kavra_platform/web/templates/base.html").read_text()
