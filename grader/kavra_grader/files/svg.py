"""Finds what makes an SVG more than a picture."""

import re
from xml.parsers import expat

ACTIVE = {"script", "foreignobject", "iframe", "embed", "object", "handler"}
SCRIPT_ADDRESS = re.compile(r"(?:^|;)(?:javascript:|vbscript:|data:text/html)", re.IGNORECASE)


class _Active(Exception):
    pass


def _local(name: str) -> str:
    return name.rpartition(":")[2].lower()


def _element(name: str, attributes: dict[str, str]) -> None:
    if _local(name) in ACTIVE:
        raise _Active(f"a `{name}` element")
    for key, value in attributes.items():
        # An animation can set an attribute that the file never spells out as one.
        meant = value if _local(key) == "attributename" else key
        if _local(meant).startswith("on"):
            raise _Active(f"the event attribute `{meant}`")
        if SCRIPT_ADDRESS.search(re.sub(r"\s", "", value)):
            raise _Active(f"a script in `{key}`")


def _entity(*_: object) -> None:
    raise _Active("an entity declaration")


def _instruction(target: str, _data: str) -> None:
    if target == "xml-stylesheet":
        raise _Active("an `xml-stylesheet` instruction")


def svg_fault(data: bytes) -> str | None:
    parser = expat.ParserCreate()
    parser.StartElementHandler = _element
    parser.EntityDeclHandler = _entity
    parser.ProcessingInstructionHandler = _instruction
    try:
        parser.Parse(data, True)
    except _Active as found:
        line = parser.CurrentLineNumber
        return f"holds {found} in its line {line}; remove that, or export a plain SVG or a PNG"
    except (expat.ExpatError, ValueError, LookupError) as error:
        return f"is not a valid SVG ({error}); export it again"
    return None
