import pytest

from kavra_grader.context import GradingContext
from tests.support.references import SharedReferences


@pytest.fixture(scope="session")
def context(local_sandbox):
    """These files all grade the same exercises, and run in different workers."""
    return GradingContext(local_sandbox, SharedReferences())
