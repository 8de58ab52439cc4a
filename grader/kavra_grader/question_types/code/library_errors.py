"""Explains the usual errors of scipy, pandas, matplotlib, scikit-learn and torch in plain words."""

import re

from kavra_sandbox import Raised

from ...result import as_code
from ...text import Text
from ...translation import gettext
from .numpy_errors import MATMUL, RESHAPE

# Each pattern is searched for in "package Type: message". Its named groups fill in the sentence.
Rules = dict[str, Text]

MISSING_LABEL = (
    r"^pandas KeyError: (?:'Column not found: |\"(?:None of |Label\(s\) )?)?'?"
    r"(?P<key>.{1,200}?)(?:'$| not in | not found| are in | do not exist|$)"
)
PANDAS: Rules = {
    MISSING_LABEL: gettext(
        "There is no column or row label {key}. Print `.columns` and `.index` to see the labels. "
        "To pick by position, use `.iloc`."
    ),
    r"truth value of a (?:Series|DataFrame|\w*Index) is ambiguous": gettext(
        "A whole column is neither true nor false. Join conditions with `&`, `|` and `~` in place "
        "of `and`, `or` and `not`, and put each condition in brackets."
    ),
    r"'(?:DataFrame|Series)' object has no attribute 'append'": gettext(
        "A table has no `append`. Collect the pieces in a list, and join them with `pd.concat`."
    ),
    r"'(?:DataFrame|Series)\w*' object has no attribute '(?P<name>\w+)'": gettext(
        "This table has no column or method called {name}. Methods for text are under `.str`, and "
        "those for dates are under `.dt`."
    ),
    r"Length of values \((?P<got>\d+)\) does not match length of index \((?P<rows>\d+)\)": gettext(
        "A column needs one value for each row, but you gave {got} values for {rows} rows."
    ),
    r"All arrays must be of the same length": gettext(
        "The columns of a DataFrame must all have the same length."
    ),
    r"^pandas TypeError: .*(?:dtype 'str'|string dtype|[Cc]ould not convert|agg function)": gettext(
        "This calculation met a column of text. Select the numeric columns first, or convert the "
        "text with `pd.to_numeric`."
    ),
    r"Can only use \.(?:dt|str) accessor": gettext(
        "`.dt` needs a column of dates, and `.str` a column of text. Convert the column first, "
        "with `pd.to_datetime` or `.astype(str)`."
    ),
    r"Cannot convert non-finite values|cannot convert NA to integer": gettext(
        "A missing value cannot become a whole number. Use `.dropna()` or `.fillna(...)` first."
    ),
    r"positional indexers? (?:is|are) out-of-bounds": gettext(
        "`.iloc` takes positions, counted from 0, and this one is past the end. To pick by label, "
        "use `.loc`."
    ),
    r"Index contains duplicate entries|cannot reindex on an axis with duplicate": gettext(
        "Several rows have the same label, so pandas cannot tell which one to use. Combine them "
        "with `groupby` or `pivot_table`, or use `.reset_index()`."
    ),
    r"You are trying to merge on": gettext(
        "The columns that you merge on hold different types, such as numbers and text. Convert "
        "one of them with `.astype`."
    ),
}
MATPLOTLIB: Rules = {
    r"x and y must have same first dimension, but have shapes (?P<x>\(.*?\)) and (?P<y>\(.*?\))": (
        gettext("A plot needs one y for each x, but x has the shape {x} and y has the shape {y}.")
    ),
    r"x and y must be the same size": gettext("`scatter` needs exactly one y for each x."),
    r"Invalid shape (?P<shape>\(.*?\)) for image data": gettext(
        "An image needs rows and columns, with any colours on the last axis, but yours has the "
        "shape {shape}. Reshape or transpose it."
    ),
    r"'Axes' object has no attribute '(?P<name>[xy](?:label|lim|scale|ticks))'": gettext(
        "{name} belongs to `plt`. On an axes, the method's name starts with `set_`."
    ),
    r"'matplotlib.pyplot' has no attribute '(?P<name>set_\w+)'": gettext(
        "{name} belongs to an axes. With `plt`, leave out the `set_`."
    ),
    r"'Text' object is not callable": gettext(
        "`ax.title` is not a function. Write `ax.set_title(...)`."
    ),
    r"(?:ndarray|tuple)' object has no attribute '(?:plot|scatter|bar|imshow|hist)'": gettext(
        "`plt.subplots` gives a figure and its axes: `fig, ax = plt.subplots()`. With several "
        "subplots, `ax` is an array, so pick one, as in `ax[0]`."
    ),
    r"module 'matplotlib' has no attribute": gettext(
        "The drawing functions are in `pyplot`. Write `import matplotlib.pyplot as plt`."
    ),
    r"No mappable was found": gettext("Draw the image first, and then add its colour bar."),
}
SKLEARN: Rules = {
    r"Expected 2D array, got|Expected a 2-dimensional container": gettext(
        "scikit-learn needs a matrix, with a row for each sample and a column for each feature. "
        "For one feature use `x.reshape(-1, 1)`, and for one sample `x.reshape(1, -1)`."
    ),
    r" NotFittedError: ": gettext("This model has learnt nothing yet. Call its `fit` first."),
    r"inconsistent numbers of samples: (?P<counts>\[.*?\])": gettext(
        "The arrays must have one row for each sample, but their lengths are {counts}. Note that "
        "`train_test_split` gives both parts of `X` first, and then both parts of `y`."
    ),
    r"X has (?P<got>\d+) features, but \w+ is expecting (?P<expected>\d+)": gettext(
        "The model was fitted on {expected} columns, but you now give it {got}. Prepare new data "
        "in the same way as the training data."
    ),
    r"^sklearn ValueError: Input (?:\w+ )?contains NaN": gettext(
        "The data has missing values, which this model cannot use. Fill them in, for example with "
        "`SimpleImputer`, or drop those rows."
    ),
    r"^sklearn ValueError: could not convert string to float": gettext(
        "A model needs numbers, but a column holds text. Encode it first, for example with "
        "`OneHotEncoder`."
    ),
    r"Unknown label type: '?continuous|a mix of .*continuous|continuous is not": gettext(
        "A classifier and its metrics need class labels, but these values are continuous. To "
        "predict a number, use a regressor and a metric such as the mean squared error."
    ),
    r"missing 1 required positional argument: '[Xy]'|attribute '_validate_params'": gettext(
        "An argument is missing. Make the model with brackets, as in `Ridge()`, and fit it with "
        "`fit(X, y)`."
    ),
}
SCIPY: Rules = {
    r"f\(a\) and f\(b\) must have different signs": gettext(
        "The function has the same sign at both ends of your interval. Choose ends between which "
        "it crosses zero."
    ),
    r"Optimal parameters not found": gettext(
        "The fit did not settle. Give `p0` a first guess that is near the data, and check that "
        "your model takes x first and the parameters after it."
    ),
    r"objective function must return a scalar": gettext(
        "The function that you minimise must return one number. Add up its terms, for example "
        "with `np.sum`."
    ),
    r"^scipy ValueError: array must not contain infs or NaNs": gettext(
        "The data holds NaN or an infinity. Keep only the entries where `np.isfinite` is true."
    ),
    r"^scipy \w+: .*[Ss]ingular": gettext(
        "This matrix has no inverse, since some of its rows or columns depend on the others. "
        "`lstsq` works for such a matrix too."
    ),
    r"(?:above|below) the interpolation range": gettext(
        "You ask for a value outside the range of x that the interpolation was made from."
    ),
    r"^scipy ValueError: .*(?:dimension mismatch|inconsistent shapes)": gettext(
        "The shapes of these sparse matrices do not fit together. Print each `.shape`. For a "
        "product, the left one needs as many columns as the right one has rows."
    ),
    r"sparse \w+ length is ambiguous": gettext("A sparse matrix has no `len`. Use `.shape[0]`."),
}
TORCH: Rules = {
    r"size of tensor a \((?P<a>\d+)\) must match the size of tensor b \((?P<b>\d+)\)": gettext(
        "Two tensors do not fit together: an axis has the size {a} in one and {b} in the other. "
        "Counted from the right, each pair of axes must be equal, or one of the two must be 1."
    ),
    r"Can't call numpy\(\) on Tensor that requires grad": gettext(
        "This tensor is part of a gradient's graph. Use `.detach().numpy()`, or `.item()` for one "
        "number."
    ),
    r"does not require grad and does not have a grad_fn": gettext(
        "No gradient leads to this value. Make the parameters with `requires_grad=True`, and do "
        "not pass through `.item()`, `.detach()`, numpy or `no_grad` on the way to the loss."
    ),
    r"grad can be implicitly created only for scalar": gettext(
        "`backward()` needs one number. Reduce the loss first, with `.mean()` or `.sum()`."
    ),
    r"backward through the graph a second time": gettext(
        "`backward()` frees its graph. Compute the loss again before each call."
    ),
    r"leaf Variable that requires grad is being used in an in-place": gettext(
        "Update a parameter inside `with torch.no_grad():`, so that the step is not recorded."
    ),
    r"modified by an inplace operation": gettext(
        "A tensor that the gradient needs was changed in place. Write `x = x + y` for `x += y`."
    ),
    r"RuntimeError: .*(?:same dtype|expected (?:scalar type|target dtype)|Found dtype)": gettext(
        "These tensors have different dtypes. Layers use `float32`, while numpy gives `float64`: "
        "convert data with `.float()`, and class labels with `.long()`."
    ),
    r"before Module.__init__\(\) call": gettext(
        "Call `super().__init__()` first in your module's `__init__`."
    ),
    r"optimizer got an empty parameter list": gettext(
        "The module has no parameters. Assign its layers to `self`, wrap a tensor in "
        "`nn.Parameter`, and keep a list of layers in `nn.ModuleList`."
    ),
    r"Target (?P<label>-?\d+) is out of bounds": gettext(
        "The class {label} has no output. Classes count from 0, and the last layer needs one "
        "output for each."
    ),
    r"must be Tensor, not numpy.ndarray": gettext(
        "torch needs a tensor here. Convert the array with `torch.as_tensor`."
    ),
    r"not compiled with CUDA|no NVIDIA driver|No CUDA GPUs|re-initialize CUDA": gettext(
        "There is no GPU here. Leave the tensors on the CPU."
    ),
}
RULES = {
    "torch": TORCH,
    "sklearn": SKLEARN,
    "matplotlib": MATPLOTLIB,
    "pandas": PANDAS,
    "scipy": SCIPY,
}


def library_advice(error: Raised) -> tuple[str, Text] | None:
    """Returns the feedback's code and its message. The code is mostly the library's name."""
    text = f"{error.package} {error.type}: {' '.join(error.message.split())}"
    if found := re.search(r"shapes cannot be multiplied \(\d+x(\d+) and (\d+)x", text):
        return "matmul", MATMUL.format(columns=found[1], rows=found[2], shapes="")
    if found := re.search(r"shape '(\[[-\d, ]*\])' is invalid for input of size (\d+)", text):
        return "reshape", RESHAPE.format(size=found[2], shape=as_code(found[1]))
    for library in (name for name in RULES if name in error.libraries):
        for pattern, sentence in RULES[library].items():
            if found := re.search(pattern, text):
                values = {name: as_code(value) for name, value in found.groupdict().items()}
                return library, sentence.format(**values)
    return None
