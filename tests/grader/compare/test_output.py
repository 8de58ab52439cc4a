"""The comparison of printed output."""

import json
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from kavra_grader.compare.output import Comparison

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)


def same(expected, got, **keys):
    compare = Comparison(**keys)
    wanted, given = compare.read(expected), compare.read(got)
    feedback = compare.explain_output(wanted, given, {0, 3})
    for pair in compare.output_arrays(wanted, given):
        json.loads(pair.model_dump_json(), parse_constant=pytest.fail)
    assert compare.same(wanted, given) == (not feedback)
    return not feedback


@pytest.mark.parametrize(
    ("expected", "got"),
    [
        ("[[1. 2.]\n [3. 4.]]", "((1, 2,), {3, 4})\r\n"),
        ("[1 2]", "array([1,\n       2], dtype=uint8)"),
        ("[1 2]", "[np.int64(1), array(2.)]"),
        ("1.5", "np.longdouble('1.5')"),
        ("[ True False]", "[np.True_, np.False_]"),
        ("['a' 'b c']", """[np.str_('a'), "b c"]"""),
        ("['a']", "array(['a'], dtype='<U1')"),
        ("[[1], [2, 3]]", "array([list([1]), list([2, 3])], dtype=object)"),
        ("[1.+2.j]", "[(1+2j)]"),
        ("[inf+1.00000001j]", "[(inf+1.000000012j)]"),
        ("loss: 0.5", "loss:0.5000001"),
        ("{'a': 1.0}", '{"a": np.float32(1.0)}'),
        ("3", "3.0"),
        ("0", "-0."),
        ("0.", "1e-6"),
        ("1000000.", "1000010"),
        ("nan -inf", "NaN -Infinity"),
        ("{'a': 1, 'b': [2., 3.]}", "{'b': array([2, 3]), np.str_('a'): 1}"),
        ("{(0, 1): {8, 16}, None: {'x': 1, 'y': 2}}", "{None: {'y': 2, 'x': 1}, (0, 1): {16, 8}}"),
        ("[{'a', 'b'}, {(1, 2), (0, 5)}]", "[{'b', 'a'}, {(0, 5), (1, 2)}]"),
        ("{0.5, 0.25}", "{0.25000001, 0.5}"),
        ("{8, 16}", "[16, 8]"),
        ("{'a': 1, 'b': 2}", "Counter({'b': 2, 'a': 1})"),
        ("{'a': 1, 'b': 2}", "defaultdict(<class 'int'>, {'b': 2, 'a': 1})"),
        ("{'a': 1, 'b': 2}", '{\n  "b": 2,\n  "a": 1\n}'),
        ("{'a, b': 1, 'c:': 2}", "{'c:': 2, 'a, b': 1}"),
        ("{frozenset({1, 2}): 1, 3: 2}", "{3: 2, frozenset({2, 1}): 1}"),
        ("set()", "frozenset()"),
        ("[(1, 2.5) (2, 3.5)]", "array([(1, 2.5), (2, 3.5)], dtype=[('a', '<i8'), ('b', '<f8')])"),
        ("[(1, 'x')]", "rec.array([(1, 'x')],\n  dtype=[('n', '<i8'), ('s', '<U1', (2,))])"),
        ("(1, 2.5)", "np.void((1, 2.5), dtype={'names': ['a', 'b'], 'formats': ['<i8', '<f8']})"),
        ("[1. 2.]", "tensor([1., 2.], grad_fn=<AddBackward0>)"),
        (str(2**64), f"np.uint64({2**64})"),
    ],
)
def test_what_does_not_matter(expected, got):
    assert same(expected, got)


@pytest.mark.parametrize(
    ("expected", "got"),
    [
        ("[1 2]", "1 2"),
        ("[1 2]", "[1 2"),
        ("[1 2]", "[1 [2]"),
        ("[1 2]", "[[1] [2]]"),
        ("[1 1]", "[1]"),
        ("(3,)", "3"),
        ("[]", "[[]]"),
        ("[]", ""),
        ("[[1 2] [3]]", "[[1] [2 3]]"),
        ("[1 2 3]", "[1 ... 3]"),
        ("1 2", "12"),
        ("3", "3.0000001"),
        ("0.", "1.1e-6"),
        ("1000000.", "1000011"),
        (str(2**53), str(2**53 + 1)),
        (f"[{2**63}]", f"[{2**63 + 1}]"),
        ("1", "True"),
        ("[False]", "[0.]"),
        ("True", "true"),
        ("nan", "0"),
        ("0.", "nan"),
        ("inf", "1e999"),
        ("inf", "1e308"),
        ("[inf]", "[-inf]"),
        ("1.", "9" * 400),
        ("[nan+1j]", "[nan+2j]"),
        ("[nan]", "[1+nanj]"),
        ("[1.7e308+1.7e308j]", "[0j]"),
        ("1.", "(1+1j)"),
        ("Total", "total"),
        ("['1']", "[1]"),
        ("dtype=float32", "dtype=float64"),
        ("{'a': 1, 'b': 2}", "{'b': 1, 'a': 2}"),
        ("{'a': 1, 'b': 2}", "{'a': 1}"),
        ("{'a': [1, 2]}", "{'a': [2, 1]}"),
        ("{'a': 1}", "{'a': 2, 'a': 1}"),
        ("{'a': 1}", "{'a', 1}"),
        ("{1, 2}", "{1, 1}"),
        ("{(1, 2)}", "{(2, 1)}"),
        ("[1, 2]", "{2, 1}"),
        ("[(1, 2.5)]", "array([(1, 2.6)], dtype=[('a', '<i8'), ('b', '<f8')])"),
        ("5", "−5"),
    ],
)
def test_what_does(expected, got):
    assert not same(expected, got)


def test_the_tolerance_is_relative_to_the_expected_number():
    assert same("[10.] 10.", "[5.] 5.", atol=0, rtol=0.5)
    assert not same("5.", "10.", atol=0, rtol=0.5)
    assert not same("[1.e308]", "[inf]", rtol=10)


def test_exact_mode_ignores_only_line_ends_and_trailing_space():
    assert same("a 1\n\nb\n", "a 1 \t\r\n\r\nb\n\n", mode="exact")
    for other in ("a  1\n\nb", "a 1.0\n\nb", "a 1\nb", " a 1\n\nb"):
        assert not same("a 1\n\nb\n", other, mode="exact")


def _with_numpy_scalars(array):
    return [_with_numpy_scalars(row) for row in array] if array.ndim else array[()]


def _as_tuples(value):
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


def spellings(array):
    with np.printoptions(threshold=sys.maxsize):
        texts = [str(array), repr(array), np.array2string(array, separator=", ", max_line_width=20)]
        with np.printoptions(sign="+", floatmode="unique", suppress=True):
            texts.append(str(array))
        # Of an empty array numpy prints only [], whatever its shape.
        if array.size or not len(array):
            texts += [repr(array.tolist()), repr(_as_tuples(array.tolist()))]
            texts += [repr(_with_numpy_scalars(array)), repr(list(array) if array.ndim else array)]
    return texts


# float16 is missing, since numpy prints too few of its digits for any tolerance to tell.
DTYPES = st.sampled_from(["?", "i1", "u1", ">i4", "i8", "u8", "f4", "f8", "c8", "c16"])
ANY_ARRAY = arrays.arrays(DTYPES, arrays.array_shapes(min_dims=0, min_side=0, max_side=3))
FULL_ARRAY = arrays.arrays(DTYPES, arrays.array_shapes(min_dims=0, max_dims=4, max_side=3))


@seeded
@given(ANY_ARRAY | FULL_ARRAY)
def test_an_array_equals_itself_however_it_is_printed(array):
    first, *others = spellings(array)
    for other in others:
        assert same(first, other)
        assert same(other, first)


@seeded
@given(FULL_ARRAY, st.integers(0, 80), st.randoms(use_true_random=False))
def test_an_array_differs_from_a_copy_with_one_cell_changed(array, position, random):
    changed = array.copy()
    cell = array.flat[position % array.size]
    if array.dtype.kind in "biu":
        changed.flat[position % array.size] = cell ^ array.dtype.type(1)
    else:
        changed.flat[position % array.size] = (
            cell * 0.999 if 1 < abs(cell.real) < 1e30 and np.isfinite(cell) else 7
        )
    for got in spellings(changed):
        assert not same(random.choice(spellings(array)), got)


@seeded
@given(FULL_ARRAY, st.randoms(use_true_random=False))
def test_an_array_differs_from_a_copy_of_another_shape(array, random):
    flat = array.ravel()
    for other in (array[None], array[..., None], flat, flat[1:], np.tile(array, 2), array.T):
        if other.shape != array.shape:
            assert not same(random.choice(spellings(array)), random.choice(spellings(other)))


PIECES = [*"[](){},.'\"\\-+ej01 \n", "nan", "inf", "True", "array(", "dtype=", "1e400", "9" * 30]
PIECES += [":", "None", "set()", "2. a", "'k'"]
OUTPUTS = st.binary().map(lambda data: data.decode(errors="replace")) | st.lists(
    st.sampled_from(PIECES)
).map("".join)


@settings(seeded, max_examples=500)
@given(OUTPUTS, OUTPUTS, st.sampled_from(["values", "exact"]))
def test_any_bytes_can_be_compared(one, other, mode):
    assert same(one, one, mode=mode)
    assert not same(one, f"{other} ☃\n{one}", mode=mode, extra="refuse")
    same(one, f"{other}\n{one}", mode=mode)
    same(one, other, up_to="order")


@pytest.mark.parametrize(
    "text",
    [
        "[" * 9999,
        "[" * 999 + "1" + "]" * 999,
        "{" * 30 + "1, 2" + "}" * 30,
        "array(" * 999,
        "9" * 9999,
        "[" + "\\'" * 999,
    ],
    ids=lambda text: text[:6],
)
def test_extreme_output_can_be_compared(text):
    assert same(text, f"{text}\n")
    assert not same(text, text.replace("1", "2") + " 1")
    assert not same("[[1. 2.]]", text)
