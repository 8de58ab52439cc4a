import pytest

from tests.support.site import ROOT


@pytest.mark.parametrize("folder", ["platform", "grader", "sandbox"])
def test_source_roots_are_not_packages(folder):
    # A package named `platform` would hide the standard library's, and break Django and Celery.
    assert not (ROOT / folder / "__init__.py").exists()


def test_every_test_folder_is_a_package():
    # Otherwise pytest puts tests/ on the path, where tests/platform does the same harm.
    folders = {path.parent for path in (ROOT / "tests").rglob("*.py")}
    assert [folder for folder in folders if not (folder / "__init__.py").exists()] == []
