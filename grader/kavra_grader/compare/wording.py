"""The sentences that describe a difference."""

from ..translation import gettext, ngettext

PLACED = gettext("{where}: {remark}")
WITHIN = gettext("{where}, at {path}")
OUTPUT = gettext("Output")
OUTPUT_ITEM = gettext("Output, item {number}")
OUTPUT_LINE = gettext("Output, line {number}")

AN_ARRAY = gettext("an array of shape {shape}")
A_LIST = ngettext("{count} item, {value}", "{count} items, {value}", "count")
VALUE = gettext("expected {expected}, but got {got}.")
LENGTH = gettext("the length should be {expected}, but yours is {got}.")
SHAPE = gettext("the shape should be {expected}, but yours is {got}.")
TRANSPOSED = gettext(
    "this is the transpose of the right answer: rows and columns have changed places."
)
TRANSPOSED_SHAPES = gettext(
    "this is the transpose of the right answer: rows and columns have changed places. The "
    "shape should be {expected}, but yours is {got}."
)
SIDES_SWAPPED = gettext("expected {expected}, but got {got}: the two sides have changed places.")
ONLY_ITS_SHAPE = gettext(
    "you gave the array itself, but only its shape is asked for. Use `.shape`."
)
CELLS = gettext(
    "the shape is right, but the values differ in {count} of {total} cells. The largest "
    "difference is at {cell}: expected {expected}, but got {got}."
)
FACTOR = gettext("each of your values is {factor} times the expected one. Check what you scale by.")
OFFSET = gettext("each of your values is off by the same amount, {offset}.")
ROW_FACTORS = gettext(
    "each of your rows is the expected row times a number of its own. Check what you divide or "
    "multiply each row by."
)
COLUMN_FACTORS = gettext(
    "each of your columns is the expected column times a number of its own. Check the axis that "
    "you scale along."
)
REARRANGED = gettext("you have all the right numbers, but in other places.")
A_FUNCTION = gettext(
    "this is a function, and not its result. Call it with brackets, as in `x.mean()`."
)
NAN = gettext(
    "you got NaN (not a number). NaN comes from the root or the logarithm of a negative number, "
    "and from 0/0, inf/inf or inf − inf, often after an `exp` overflowed."
)
NAN_CELLS = gettext(
    "you have NaN (not a number) in {count} of {total} cells, first at {cell}. NaN comes from "
    "the root or the logarithm of a negative number, and from 0/0, inf/inf or inf − inf, often "
    "after an `exp` overflowed."
)
ROUND_TO = ngettext(
    "your numbers are right, apart from the rounding. Round to {decimals} decimal place.",
    "your numbers are right, apart from the rounding. Round to {decimals} decimal places.",
    "decimals",
)
ROUND_TO_WHOLE = gettext("your numbers are right, apart from the rounding. Round to whole numbers.")
DO_NOT_ROUND = gettext("your numbers look rounded. Keep all their digits.")
WANTS_BOOLEANS = gettext("expected `True` or `False`, but got a number.")
WANTS_NUMBERS = gettext("expected a number, but got `True` or `False`.")
MISSING_KEY = gettext("the key {key} is missing.")
EXTRA_KEY = gettext("the key {key} should not be there.")
NO_RETURN = gettext("a function gives `None` when it ends without reaching a `return`.")

NOTHING_PRINTED = gettext("Your program printed nothing. Show the result with `print(...)`.")
MISSING_OUTPUT = gettext("What you printed is right, but more is expected, starting with {item}.")
EXTRA_OUTPUT = gettext(
    "The expected output is there, but so is more, starting with {item}. Print only what is "
    "asked for."
)
FEWER_ITEMS = gettext("Your output is also shorter than expected.")
FAR_TOO_LONG = gettext("Your output is far longer than expected. Print only what is asked for.")
MORE_ITEMS = gettext("Your output is also longer than expected.")
GRADED_PRINT = gettext(
    "You printed more than was asked for, so only this was graded: {printed} (from line {line} "
    "of the output). Where several prints could be the result, the last one counts."
)

LIST = gettext("a list")
TUPLE = gettext("a tuple")
ARRAY = gettext("a numpy array")
TABLE = gettext("a pandas Series or DataFrame")
OTHER_CONTAINER = gettext("this should be {expected}, but yours is {got}.")
ANY_ORDER = gettext(
    "The order of the entries does not matter here. The expected ones were put in your order "
    "before comparing."
)
ANY_SIGN = gettext(
    "The sign of a whole column or vector does not matter here. The expected ones were given "
    "your signs before comparing."
)
ANY_LABELS = gettext(
    "What the groups are called does not matter here, only which entries share a label. The "
    "expected groups were given your labels before comparing."
)
