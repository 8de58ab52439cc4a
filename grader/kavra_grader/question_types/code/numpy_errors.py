"""Says in plain words what numpy's errors about shapes mean."""

import re

from kavra_sandbox import Raised

from ...result import as_code
from ...text import Text

BROADCAST = Text.of(
    en="The shapes {shapes} do not fit together: counted from the right, "
    "each pair of axes must be equal, or one of the two must be 1.",
    tr="{shapes} boyutları birbirine uymuyor: sağdan sayıldığında karşılıklı eksenler "
    "ya eşit olmalı ya da biri 1 olmalı.",
)
UNPAIRED = Text.of(
    en="The shapes {shapes} do not fit together in this product: "
    "the axes that it pairs up, such as those of a batch, must have the same size.",
    tr="{shapes} boyutları bu çarpımda birbirine uymuyor: "
    "eşleşen eksenler (örneğin batch eksenleri) aynı uzunlukta olmalı.",
)
NO_MATRIX = Text.of(
    en="One side of this matrix product is a single number. To scale by a number, use `*`.",
    tr="Bu matris çarpımının bir yanı tek bir sayı. Sayıyla çarpmak için `*` kullan.",
)
IN_PLACE = Text.of(
    en="A result of shape {result} does not fit into an array of shape {target}.",
    tr="{result} boyutlu bir sonuç, {target} boyutlu bir diziye sığmaz.",
)
MATMUL = Text.of(
    en="A matrix product needs as many columns on the left as rows on the right, "
    "but you have {columns} and {rows}{shapes}.",
    tr="Matris çarpımında soldakinin sütun sayısı sağdakinin satır sayısına eşit olmalı, "
    "ama sende bunlar {columns} ve {rows}{shapes}.",
)
MATMUL_SHAPES = Text.of(en=", in {product}", tr=" (çarptığın boyutlar: {product})")
AXIS = Text.of(
    en="There is no axis {axis} in a {count}-dimensional array{shape}. Axes are counted from 0.",
    tr="{count} eksenli bir dizide{shape} {axis} numaralı eksen yok; eksenler 0'dan sayılır.",
)
AXIS_SHAPE = Text.of(en=" of shape {shape}", tr=" (boyutu {shape})")
RESHAPE = Text.of(
    en="{size} numbers cannot be arranged as {shape}: the sizes must multiply to {size}.",
    tr="{size} sayıdan {shape} boyutlu bir dizi çıkmaz: eksen uzunluklarının çarpımı "
    "{size} olmalı.",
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
    """The feedback's code, and its message."""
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
