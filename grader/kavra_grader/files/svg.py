"""Finds scripts and other active content in an SVG."""

import re
from xml.parsers import expat

ACTIVE = {"script", "foreignobject", "iframe", "embed", "object", "handler"}
SCRIPT_ADDRESS = re.compile(r"(?:^|;)(?:javascript:|vbscript:|data:text/html)", re.IGNORECASE)


class _ActiveContent(Exception):
    pass


def _local(name: str) -> str:
    return name.rpartition(":")[2].lower()


def _check_element(name: str, attributes: dict[str, str]) -> None:
    if _local(name) in ACTIVE:
        raise _ActiveContent(f"a `{name}` element")
    for key, value in attributes.items():
        # An animation can set an attribute that the file never spells out as one.
        meant = value if _local(key) == "attributename" else key
        if _local(meant).startswith("on"):
            raise _ActiveContent(f"the event attribute `{meant}`")
        if SCRIPT_ADDRESS.search(re.sub(r"\s", "", value)):
            raise _ActiveContent(f"a script in `{key}`")


def _refuse_entity(*_: object) -> None:
    raise _ActiveContent("an entity declaration")


def _check_instruction(target: str, _data: str) -> None:
    if target == "xml-stylesheet":
        raise _ActiveContent("an `xml-stylesheet` instruction")


def unsafe_svg_reason(data: bytes) -> str | None:
    parser = expat.ParserCreate()
    parser.StartElementHandler = _check_element
    parser.EntityDeclHandler = _refuse_entity
    parser.ProcessingInstructionHandler = _check_instruction
    try:
        parser.Parse(data, True)
    except _ActiveContent as found:
        line = parser.CurrentLineNumber
        return f"holds {found} in its line {line}; remove that, or export a plain SVG or a PNG"
    except (expat.ExpatError, ValueError, LookupError) as error:
        return f"is not a valid SVG ({error}); export it again"
    return None
