"""Says in plain words what the exceptions mean that beginners meet most often."""

import re
from typing import NamedTuple

from kavra_sandbox import Raised

from ...result import as_code
from ...text import Text
from ...translation import gettext

DECIMAL_COMMA = gettext(
    "Python writes decimals with a point, as in `0.5`. With a comma, `0,5` is two numbers."
)
CARET = gettext("In Python `^` is not a power. Write a power with `**`, as in `x ** 2`.")
NOT_CALLED = gettext(
    "A method is used here without being called. Put brackets after its name, as in `x.sum()`."
)


class Explanation(NamedTuple):
    code: str
    error: str
    """A pattern for `Type: message`. Its named groups fill in the sentence."""
    sentence: Text
    line: str = ""
    """A pattern for the line that raised."""


# The first that fits is told.
EXPLANATIONS = [
    Explanation(
        "prompt",
        r"^(Syntax|Indentation)Error",
        gettext(
            "`>>>` and `...` are the prompts of Python's console, and no part of a program. Delete "
            "them from the start of each line."
        ),
        line=r"^\s*(>>>|\.\.\. \S)",
    ),
    Explanation(
        "indentation",
        r"^IndentationError: expected an indented block",
        gettext("The lines after a `:` must be indented further than it, usually by four spaces."),
    ),
    Explanation(
        "indentation",
        r"^(Indentation|Tab)Error",
        gettext(
            "This line's indentation matches none of the blocks around it. The lines of one block "
            "must start with the same number of spaces."
        ),
    ),
    Explanation(
        "indentation",
        r"^SyntaxError: '(?P<word>return|yield|break|continue)' (outside|not properly)",
        gettext(
            "This {word} stands outside the function or the loop that it belongs to. Indent it "
            "like the other lines of that block."
        ),
    ),
    Explanation("decimal-comma", r"^SyntaxError: leading zeros", DECIMAL_COMMA, line=r"\d,0\d"),
    Explanation(
        "syntax",
        r"^SyntaxError: .*(never closed|unmatched|does not match opening)",
        gettext("The brackets do not pair up. Each `(`, `[` and `{{` needs its own closing one."),
    ),
    Explanation(
        "syntax",
        r"^SyntaxError: expected ':'",
        gettext("A line that starts with `if`, `else`, `for`, `while` or `def` ends with a `:`."),
    ),
    Explanation(
        "syntax",
        r"^SyntaxError",
        gettext("Python has no `++` or `--`. To count, write `n += 1` or `n -= 1`."),
        line=r"\w(\+\+|--)\s*;?\s*(#|$)",
    ),
    Explanation(
        "syntax",
        r"^SyntaxError",
        gettext("One `=` assigns a value. To compare two values, write `==`."),
        line=r"^\s*(if|elif|while)\b[^(#]*[^=!<>:]=[^=]",
    ),
    Explanation(
        "shape-argument",
        r"^TypeError: (Cannot interpret '\d+' as a data type|.* multiple values for .*'dtype')",
        gettext(
            "numpy takes a shape as one argument, in brackets of its own: `np.ones((n, m))`, and "
            "not `np.ones(n, m)`."
        ),
    ),
    Explanation(
        "arrays-argument",
        r"^TypeError: (?P<name>\w*stack)\(\) takes 1 positional",
        gettext("{name} takes its arrays as one list, as in `[a, b]`."),
    ),
    Explanation("not-called", r"^\w+Error: .*'(builtin_function_or_method|method)'", NOT_CALLED),
    Explanation(
        "math-of-array",
        r"^TypeError: only .* arrays can be converted to Python scalars",
        gettext(
            "The functions of `math` take one number. For a whole array, use numpy's function of "
            "the same name, such as `np.exp`."
        ),
        line=r"\bmath\.|(?<![.\w])(exp|sqrt|log|sin|cos)\(",
    ),
    Explanation("caret", r"^TypeError: (ufunc 'bitwise_xor'|.* for \^)", CARET),
    Explanation(
        "array-truth",
        r"^ValueError: The truth value of an array",
        gettext(
            "`and`, `or` and `not` work on single values. Between arrays, use `&`, `|` and `~`, "
            "and put each comparison in brackets."
        ),
        line=r"^(?!\s*(if|elif|while)\b)[^#]*\b(and|or|not)\b",
    ),
    Explanation(
        "array-truth",
        r"^ValueError: The truth value of an array",
        gettext(
            "One `True` or `False` is needed here, but there is a whole array. To choose cell by "
            "cell, use `np.where` or `np.maximum`. To ask about all cells, use `.any()` or "
            "`.all()`."
        ),
    ),
    Explanation(
        "float-size",
        r"^(TypeError: ('.*float\d*' object cannot be interpreted|slice indices|.* not .*float\d*$)"
        r"|IndexError: only integers)",
        gettext(
            "A size or an index must be a whole number. `/` always gives a float, even in `6 / 2`. "
            "Divide with `//` to get a whole number."
        ),
    ),
    Explanation(
        "torch-habit",
        r"^TypeError: .*unexpected keyword argument '(dim|keepdim)'",
        gettext(
            "`dim` and `keepdim` are PyTorch's names. numpy calls them `axis` and `keepdims`, and "
            "a function of your own takes only the arguments in its `def` line."
        ),
    ),
    Explanation(
        "torch-habit",
        r"^TypeError: 'int' object is not callable",
        gettext(
            "`.size(-1)` is PyTorch. In numpy, `.size` is the number of cells, and the length of "
            "the last axis is `.shape[-1]`."
        ),
        line=r"\.size\(",
    ),
    Explanation(
        "transpose-axes",
        r"^ValueError: axes don't match array",
        gettext(
            "`transpose` needs one number for each axis of the array. To swap just two axes, "
            "however many there are, use `swapaxes`."
        ),
    ),
    Explanation(
        "not-callable",
        r"^TypeError: '(numpy\.ndarray|list|dict|tuple|str)' object is not callable",
        gettext(
            "Round brackets call a function, and this value is not one. Pick an entry with square "
            "brackets, as in `x[0]`, and write `.shape` with no brackets."
        ),
    ),
    Explanation(
        "none",
        r"^(Type|Attribute)Error: .*'NoneType'",
        gettext(
            "A value here is `None`. That is what you get from a function without `return`, and "
            "from methods such as `.sort()` and `.append()`, which change their list in place."
        ),
    ),
    Explanation(
        "name",
        r"^NameError: name '(true|false|none|null)'",
        gettext("Python spells these with a capital letter: `True`, `False` and `None`."),
    ),
    Explanation(
        "name",
        r"^NameError: name '(?P<name>np|math)'",
        gettext("{name} is not imported. Add its `import` line at the top of your program."),
    ),
    Explanation(
        "name",
        r"^NameError: name '(?P<name>\w+)'",
        gettext(
            "Python does not know the name {name} here. Check its spelling, and that it is "
            "defined before it is used. Text needs quotes."
        ),
    ),
    Explanation(
        "name",
        r"^UnboundLocalError: .*variable '(?P<name>\w+)'",
        gettext(
            "Your function reads {name} before it has a value. Give it a starting value first. If "
            "{name} is also a function, give your variable another name."
        ),
    ),
    Explanation(
        "index",
        r"^IndexError: .*(out of range|out of bounds)",
        gettext("An index goes past the end. With `n` entries, the last index is `n - 1`."),
    ),
    Explanation(
        "key",
        r"^KeyError: (?P<key>.+)",
        gettext(
            "The dictionary has no key {key} yet, so there is nothing to add to. "
            "`d.get(key, 0)` gives 0 for a missing key."
        ),
        line=r"\]\s*[-+]=",
    ),
    Explanation(
        "key",
        r"^KeyError: (?P<key>.+)",
        gettext("The dictionary has no key {key}."),
    ),
    Explanation(
        "list-not-array",
        r"^(AttributeError: 'list' object has no attribute '(shape|T|sum|mean|max|reshape)'"
        r"|TypeError: list indices must be integers or slices, not tuple)",
        gettext("This value is a Python list, and not an array. `np.array` makes an array of it."),
    ),
    Explanation(
        "text-and-number",
        r"^TypeError: (can only concatenate str|unsupported .* \+=?: '(int|float)' and 'str')",
        gettext("Text and a number cannot be added. Convert one of them, with `str` or `int`."),
    ),
    Explanation(
        "arguments",
        r"^TypeError: (?P<name>[\w.]+)\(\) (missing \d+ required|takes .* (was|were) given)",
        gettext("{name} is called with another number of arguments than its `def` line has."),
    ),
]


def python_advice(error: Raised, program: str) -> tuple[str, Text] | None:
    """Returns the code and the message of the feedback, or None for any other error."""
    text, at = f"{error.type}: {error.message}", (error.line or 0) - 1
    line = "".join(re.split(r"\r\n?|\n", program)[at : at + 1])[:500]
    for each in EXPLANATIONS:
        if (found := re.search(each.error, text)) and re.search(each.line, line):
            values = {name: as_code(value) for name, value in found.groupdict().items()}
            return each.code, each.sentence.format(**values)
    return None
