"""Decides whether a job is stateless: it can neither leave state for a later run nor read any.

Only stateless jobs share a child. The check is an allow-list over the syntax tree. A job that uses
anything else still runs, with a fresh child for each run. Confinement does not depend on it.
"""

import ast
import builtins
import warnings
from collections.abc import Callable
from functools import cache
from typing import Any

from .program import syntax_tree

MAX_SOURCE_LENGTH = 20_000
MODULES = {"functools", "itertools", "math", "numpy", "numpy.linalg", "numpy.random", "random"}

# No `try`, which could catch a shared run's lower memory limit. No `class` or `yield`, whose
# clean-up could run during a later job. No `match`, which reads attributes by name.
_SYNTAX = """
    Module FunctionDef Lambda arguments Return Assign AugAssign Delete Global Nonlocal
    Expr For While If With withitem Raise Assert Pass Break Continue BoolOp NamedExpr BinOp UnaryOp
    IfExp Compare Call Dict Set List Tuple ListComp SetComp DictComp GeneratorExp comprehension
    JoinedStr FormattedValue Subscript Starred Slice arg AnnAssign
"""
# None of these gives an address, a namespace, a type or an attribute by its name.
_BUILTINS = """
    __name__ abs all any bin bool bytes chr complex dict divmod enumerate filter float format
    frozenset int isinstance iter len list map max min next ord pow print range repr reversed round
    set slice sorted str sum tuple zip Ellipsis AssertionError Exception IndexError KeyError
    NotImplementedError RuntimeError TypeError ValueError
"""
# These attributes are allowed on any object. None leads to a shared mutable object, apart from the
# seeds and numpy's settings, which are restored. None returns uninitialised memory, as `empty`,
# `pad` and `ndarray` can, or looks a name up by a string, as `format` and `r_` do.
_ATTRIBUTES = """
    abs absolute accumulate acos add all allclose amax amin any append apply_along_axis arange
    arccos arcsin arctan arctan2 argmax argmin argpartition argsort argwhere around array
    array_equal array_split asarray ascontiguousarray asin astype at atan atan2 atleast_1d
    atleast_2d average bincount block bool bool_ broadcast_arrays broadcast_shapes broadcast_to ceil
    chain choice choices clear clip column_stack comb combinations concat concatenate copy corrcoef
    cos cosh count count_nonzero cov cross cumprod cumsum decode default_rng deg2rad degrees delete
    det diag diag_indices diagonal diff discard dist divide dot dstack dtype e eig eigh einsum
    encode endswith eps equal erf errstate exp exp2 expand_dims expm1 extend eye fabs factorial fill
    fill_diagonal find finfo flatnonzero flatten flip fliplr flipud float16 float32 float64 floor
    floor_divide fromiter fromkeys fsum full full_like gauss gcd get greater greater_equal hsplit
    hstack hypot identity imag index indices inf inner insert int16 int32 int64 int8 integers
    intersection intp inv invert isalpha isclose isdigit isfinite isin isinf islice isnan isneginf
    isposinf isqrt item items ix_ join keys kron less less_equal lexsort linalg linspace log log10
    log1p log2 logaddexp logical_and logical_not logical_or logical_xor logspace lower lstrip lstsq
    matmul matrix_power matrix_rank matrix_transpose max maximum mean median meshgrid min minimum
    mod moveaxis mT multiply nan nan_to_num nanmax nanmean nanmin nansum ndim ndindex negative
    newaxis nonzero norm normal not_equal ones ones_like outer pairwise partial partition percentile
    permutation permutations permute_dims pi pinv pop pow power printoptions prod product ptp put
    put_along_axis qr quantile rad2deg radians rand randint randn random RandomState randrange ravel
    real reciprocal reduce remove repeat replace reshape reverse rint roll rot90 round rstrip sample
    searchsorted seed select set_printoptions setdefault seterr shape shuffle sign sin sinh size
    solve sort split splitlines sqrt square squeeze stack standard_normal startswith std strip
    subtract sum svd swapaxes T take take_along_axis takewhile tan tanh tau tensordot tile tiny
    tolist trace transpose tri tril tril_indices triu triu_indices triu_indices_from true_divide
    trunc uint8 uniform union unique unravel_index update upper values var vdot vecdot vsplit vstack
    where zeros zeros_like
"""
SYNTAX = {getattr(ast, name) for name in _SYNTAX.split()}
BUILTINS = set(_BUILTINS.split())
ATTRIBUTES = set(_ATTRIBUTES.split())
OTHER_BUILTINS = set(vars(builtins)) - BUILTINS
WITHOUT_EFFECT = {"ctx", "op", "ops"}
ANNOTATIONS = {"annotation", "returns"}


def _allowed(node: Any) -> bool:
    kind = type(node)
    if kind is ast.Name:
        return node.id in BUILTINS or not (node.id in OTHER_BUILTINS or node.id.startswith("__"))
    if kind is ast.Attribute:
        return node.attr in ATTRIBUTES and type(node.ctx) is ast.Load
    if kind is ast.keyword:
        # With `where`, which `**` could hide, numpy leaves the other cells uninitialised.
        return node.arg not in ("where", None)
    if kind is ast.Import:
        return all(alias.name in MODULES for alias in node.names)
    if kind is ast.ImportFrom:
        from_module = node.module in MODULES and not node.level
        return from_module and all(alias.name in ATTRIBUTES for alias in node.names)
    return kind in SYNTAX or kind is ast.alias


def _all_allowed(tree: ast.AST) -> bool:
    pending = [tree]
    for node in pending:
        if type(node) is ast.Constant:
            continue
        if not _allowed(node):
            return False
        for field in node._fields:
            if field in WITHOUT_EFFECT:
                continue
            inner = getattr(node, field)
            if type(inner) is list:
                pending += [item for item in inner if isinstance(item, ast.AST)]
            elif field in ANNOTATIONS and type(inner) is ast.Attribute and inner.attr == "ndarray":
                # Nothing that is allowed reads an annotation back.
                pending.append(inner.value)
            elif isinstance(inner, ast.AST):
                pending.append(inner)
    return True


def is_plain(source: str, parse: Callable[[str], ast.AST] = ast.parse) -> bool:
    """Whether the code passes the allow-list. Such code cannot read its own text either."""
    try:
        with warnings.catch_warnings(action="error"):
            return len(source) <= MAX_SOURCE_LENGTH and _all_allowed(parse(source))
    except Exception:
        # The run itself shows the error or the warning.
        return False


_stateless = cache(is_plain)


def is_stateless(job: dict[str, Any]) -> bool:
    others = [module["program"] for module in job["modules"]]
    others += [call["expression"].strip() for call in job["calls"]]
    others += [call["statements"] for call in job["calls"] if call["statements"]]
    return _stateless(job["program"].removeprefix("\ufeff"), syntax_tree) and all(
        _stateless(source.removeprefix("\ufeff"), ast.parse) for source in others
    )
