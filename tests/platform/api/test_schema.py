import json
import os
import re
from pathlib import Path
from typing import get_args

from kavra_grader.result import Verdict
from kavra_platform.api.schemas.submissions import Result

SNAPSHOT = Path(__file__).with_name("openapi.json")


def test_the_schema_is_the_one_that_was_promised(client):
    """A change must only add. If it does, run this once with UPDATE_SNAPSHOT=1."""
    served = client.get("/api/v1/openapi.json").json()
    if os.environ.get("UPDATE_SNAPSHOT"):
        SNAPSHOT.write_text(json.dumps(served, indent=1, sort_keys=True) + "\n")
    assert served == json.loads(SNAPSHOT.read_text())


def test_the_schema_has_every_verdict():
    assert set(get_args(Result.model_fields["verdict"].annotation)) == set(Verdict)


def test_the_reference_has_every_operation_and_no_dead_link(client, db):
    page, schema = client.get("/api/v1/docs").text, client.get("/api/v1/openapi.json").json()
    assert [path for path in schema["paths"] if f"<code>{path}</code>" not in page] == []
    assert set(re.findall('href="#(.*?)"', page)) <= set(re.findall(' id="(.*?)"', page))
