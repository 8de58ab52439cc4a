"""Says in plain words what numpy's errors about shapes mean."""

import re

from kavra_sandbox import Raised

from ...result import as_code
from ...text import Text
from ...translation import gettext, ngettext

BROADCAST = gettext(
    "The shapes {shapes} do not fit together: counted from the right, each pair of axes must "
    "be equal, or one of the two must be 1."
)
UNPAIRED = gettext(
    "The shapes {shapes} do not fit together in this product: the axes that it pairs up, such "
    "as those of a batch, must have the same size."
)
NO_MATRIX = gettext(
    "One side of this matrix product is a single number. To scale by a number, use `*`."
)
IN_PLACE = gettext("A result of shape {result} does not fit into an array of shape {target}.")
MATMUL = gettext(
    "A matrix product needs as many columns on the left as rows on the right, but you have "
    "{columns} and {rows}{shapes}."
)
MATMUL_SHAPES = gettext(", in {product}")
AXIS = gettext(
    "There is no axis {axis} in a {count}-dimensional array{shape}. Axes are counted from 0."
)
AXIS_SHAPE = gettext(" of shape {shape}")
RESHAPE = ngettext(
    "{size} number cannot be arranged as {shape}: the sizes must multiply to {size}.",
    "{size} numbers cannot be arranged as {shape}: the sizes must multiply to {size}.",
    "size",
)

SHAPE = r"\([-0-9a-z, ]*\)"


def _shape(text: str) -> str:
    return as_code(re.sub(r", ?(?!\))", ", ", text))


def _matmul(error: Raised, columns: str, rows: str) -> Text:
    shapes: Text | str = ""
    if len(error.shapes) == 2 and any(error.shapes):
        product = " @ ".join("…" if shape is None else str(shape) for shape in error.shapes)
        shapes = MATMUL_SHAPES.format(product=as_code(product))
    return MATMUL.format(columns=columns, rows=rows, shapes=shapes)


def numpy_advice(error: Raised) -> tuple[str, Text] | None:
    """Returns the code and the message of the feedback, or None for any other error."""
    message = error.message
    if "could not be broadcast together" in message or "shape mismatch" in message:
        shapes = re.findall(rf"(?<!->){SHAPE}", message.partition("requested shape")[0])
        if shapes:
            sentence = UNPAIRED if "newaxis" in message else BROADCAST
            return "broadcast", sentence.format(shapes=", ".join(map(_shape, shapes)))
    if re.match(r"matmul: .* does not have enough dimensions", message):
        return "matmul", NO_MATRIX
    if found := re.search(rf"from shape ({SHAPE}) into shape ({SHAPE})", message):
        return "broadcast", IN_PLACE.format(result=_shape(found[1]), target=_shape(found[2]))
    if found := re.search(rf"output operand with shape ({SHAPE}) .* shape ({SHAPE})", message):
        return "broadcast", IN_PLACE.format(result=_shape(found[2]), target=_shape(found[1]))
    if found := re.search(r"matmul: .*size (\d+) is different from (\d+)", message):
        return "matmul", _matmul(error, columns=found[2], rows=found[1])
    if found := re.search(rf"({SHAPE}) and ({SHAPE}) not aligned: (\d+) .*!= (\d+)", message):
        shown = MATMUL_SHAPES.format(product=_shape(f"{found[1]} @ {found[2]}"))
        return "matmul", MATMUL.format(columns=found[3], rows=found[4], shapes=shown)
    if found := re.search(r"axis (-?\d+) is out of bounds for array of dimension (\d+)", message):
        known = error.shapes[0] if error.shapes else None
        fits = known is not None and str(len(known)) == found[2]
        shape = AXIS_SHAPE.format(shape=as_code(known)) if fits else ""
        return "axis", AXIS.format(axis=found[1], count=found[2], shape=shape)
    if found := re.search(rf"cannot reshape array of size (\d+) into shape ({SHAPE})", message):
        return "reshape", RESHAPE.format(size=found[1], shape=_shape(found[2]))
    return None
