import pytest

from kavra_grader.shown_figure import show_figure
from tests.e2e import conftest as e2e
from tests.figures.gallery import PHONE, Gallery

# No test here queries the database, so one browser can serve every module.
browser = pytest.fixture(scope="package")(e2e.browser.__wrapped__)
open_page = e2e.open_page


@pytest.fixture(scope="package")
def gallery():
    with Gallery() as gallery:
        yield gallery


@pytest.fixture
def mount(gallery, open_page):
    """Opens a page of figures, each a name or a name with its data."""

    def mount(*figures, language="en", phone=False, **options):
        pairs = [(figure, {}) if isinstance(figure, str) else figure for figure in figures]
        shown = [show_figure(name, data, "en", language) for name, data in pairs]
        page = open_page(gallery, **(PHONE if phone else {}), **options)
        page.goto(gallery.add(shown, language))
        page.locator("main").wait_for()
        return page

    return mount
