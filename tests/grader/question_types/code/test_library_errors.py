"""Each explanation of a library's error, against the error that the library really raises."""

import pytest

from kavra_grader.question_types.code.library_errors import RULES, library_advice
from kavra_sandbox import Call, Job
from tests.support.services import require

STARTS = {
    "pandas": "import pandas as pd\nt = pd.DataFrame({'a': [1, 1, None], 'b': list('xxz')})",
    "matplotlib": "import matplotlib, matplotlib.pyplot as plt",
    "sklearn": "from sklearn.linear_model import LogisticRegression as L, Ridge\nX = np.eye(3)",
    "scipy": "from scipy import interpolate, linalg, optimize as o, sparse",
    "torch": "import torch\nfrom torch import nn, ones\nw = lambda: ones(2).requires_grad_()",
}
# For each library: faulty statements, and words of their explanation.
FAULTS = {
    "pandas": {
        "t['c']": "label `c`.",
        "t[['a', 'c']]": "label `['c']`.",
        "t.groupby('b')['c']": "label `c`.",
        "t[t.a > 0 and t.a < 2]": "neither true",
        "t.append(t)": "pd.concat",
        "t.b.lower()": "`lower`",
        "t['c'] = [1, 2]": "`2` values for `3` rows",
        "pd.DataFrame({'a': [1], 'b': [1, 2]})": "same length",
        "t.mean()": "column of text",
        "t.groupby('a').mean()": "column of text",
        "t.b.dt.year": "pd.to_datetime",
        "t.a.astype(int)": "dropna",
        "t.iloc[9]": "past the end",
        "t.pivot(index='a', columns='b')": "same label",
        "t.merge(t, left_on='a', right_on='b')": "merge on",
    },
    "matplotlib": {
        "plt.plot([1, 2], [1])": "`(2,)`",
        "plt.scatter([1, 2], [1])": "`scatter`",
        "plt.imshow(np.ones(4))": "`(4,)`",
        "plt.gca().xlabel('a')": "starts with `set_`",
        "plt.set_title('a')": "leave out",
        "plt.gca().title('a')": "set_title",
        "plt.subplots(2)[1].plot([1])": "pick one",
        "matplotlib.plot([1])": "`pyplot`",
        "plt.figure(); plt.colorbar()": "image first",
    },
    "sklearn": {
        "Ridge().fit([1, 2], [1, 2])": "reshape(-1, 1)",
        "Ridge().predict(X)": "`fit` first",
        "Ridge().fit(X, [1, 2])": "`[3, 2]`",
        "Ridge().fit(X, X[0]).predict([[1]])": "`3` columns",
        "Ridge().fit(X * np.nan, X[0])": "SimpleImputer",
        "Ridge().fit([['a']], [1])": "OneHotEncoder",
        "L().fit(X, [0.5, 0.1, 0.2])": "regressor",
        "Ridge.fit(X, X[0])": "with brackets",
    },
    "scipy": {
        "o.brentq(np.exp, 0, 1)": "same sign",
        "o.curve_fit(lambda x, a: np.exp(a * x), [1, 2], [9, 1], maxfev=2)": "`p0`",
        "o.minimize(np.exp, [1, 2])": "one number",
        "linalg.inv([[np.nan]])": "isfinite",
        "linalg.inv(np.ones((2, 2)))": "no inverse",
        "interpolate.interp1d([0, 1], [0, 1])(2)": "outside the range",
        "sparse.eye_array(2) @ sparse.eye_array(3)": "sparse matrices",
        "len(sparse.eye_array(2))": "shape[0]",
    },
    "torch": {
        "nn.Linear(3, 1)(ones(4, 2))": "2 and 3",
        "ones(6).view(4, 2)": "6 numbers",
        "ones(2) + ones(3)": "`2` in one",
        "w().numpy()": "detach",
        "ones(1).backward()": "No gradient",
        "(w() * 2).backward()": "one number",
        "y = w().exp().sum(); y.backward(); y.backward()": "frees",
        "w().sub_(1)": "no_grad",
        "y = w().exp(); y += 1; y.sum().backward()": "in place",
        "nn.Linear(2, 1)(ones(1, 2).double())": "dtypes",
        "nn.Module.__new__(nn.Module).a = nn.ReLU()": "super()",
        "torch.optim.SGD([], 0.1)": "no parameters",
        "nn.functional.cross_entropy(ones(1, 2), torch.tensor([2]))": "class `2`",
        "torch.exp(np.ones(2))": "as_tensor",
        "ones(1).cuda()": "no GPU",
    },
}


@pytest.mark.parametrize("library", FAULTS)
def test_usual_errors_are_explained(library, sandbox):
    if library == "torch":
        require("torch" in sandbox.installed_libraries(), "torch", "./run add-torch")
    calls = tuple(Call("0", statements=fault) for fault in FAULTS[library])
    job = Job(f"import numpy as np\n{STARTS[library]}", calls=calls, libraries=(library,))
    missed, starts = [], set()
    for words, call in zip(FAULTS[library].values(), sandbox.run(job).calls, strict=True):
        _, advice = library_advice(call.error) or (None, None)
        if not advice or words not in advice.get("en") or advice.get("tr") == advice.get("en"):
            missed.append((words, call.error.package, call.error.type, call.error.message, advice))
        starts.add(advice and advice.get("en"))
    assert not missed, "\n".join(map(str, missed))
    assert len(starts) >= len(RULES[library])
