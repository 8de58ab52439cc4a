"""Prepares each library for a child, which has one thread and can write no file.

What is imported or run here takes none of a program's time or memory.
"""

import io
from collections.abc import Callable
from importlib import import_module

import numpy as np

from .drawings import record_parts
from .seeds import SEED_SOURCE, TORCH_GENERATORS

SCIPY_MODULES = """
    cluster.hierarchy cluster.vq constants fft integrate interpolate linalg ndimage optimize signal
    sparse sparse.csgraph sparse.linalg spatial special stats
"""
SKLEARN_MODULES = """
    calibration cluster compose datasets decomposition discriminant_analysis dummy ensemble
    feature_extraction.text feature_selection gaussian_process impute inspection linear_model
    manifold metrics mixture model_selection multiclass naive_bayes neighbors neural_network
    pipeline preprocessing svm tree
"""


def environment(scratch: str) -> dict[str, str]:
    """Returns the variables that the libraries read as they load."""
    return {
        "HOME": scratch,
        "TMPDIR": scratch,
        "MPLBACKEND": "agg",
        "MPLCONFIGDIR": scratch,
        "MPL_IGNORE_SYSTEM_FONTS": "1",
        # With this, any `n_jobs` means one job at a time.
        "JOBLIB_MULTIPROCESSING": "0",
        "MKL_NUM_THREADS": "1",
        "CUDA_VISIBLE_DEVICES": "",
        "TORCHINDUCTOR_CACHE_DIR": scratch,
    }


def _import_all(package: str, modules: str) -> None:
    for name in modules.split():
        import_module(f"{package}.{name}")


def _scipy() -> None:
    from scipy import linalg, optimize, stats

    _import_all("scipy", SCIPY_MODULES)
    # scipy has an OpenBLAS of its own, which takes its buffers at the first large product.
    square = np.random.default_rng(0).normal(size=(300, 300))
    linalg.inv(linalg.blas.dgemm(1, square, square))
    optimize.minimize(lambda x: x @ x, np.ones(2))
    stats.norm.cdf(0)


def _pandas() -> None:
    import pandas as pd

    _import_all("pandas", "io.formats.csvs io.formats.string core.methods.to_dict")
    _import_all("numpy", "ma rec")
    # Output is compared, so none of it may be left out or wrapped.
    for option in ("max_rows", "max_columns", "max_colwidth", "max_seq_items"):
        pd.set_option(f"display.{option}", None)
    pd.set_option("display.expand_frame_repr", False)
    frame = pd.read_csv(io.StringIO("a,b,c\nx,1,2020-01-01\ny,,2020-01-02"), parse_dates=["c"])
    repr(frame.merge(frame.groupby("a")["b"].agg(["mean"]), on="a").describe())
    frame.pivot_table("b", "a", "c")


def _matplotlib() -> None:
    from matplotlib import font_manager, mathtext, pyplot

    for name in ("contourpy", "mpl_toolkits.mplot3d", "PIL.PngImagePlugin"):
        import_module(name)
    for method in ("bxp", "violin"):
        record_parts(pyplot.Axes, method)
    figure, (left, right) = pyplot.subplots(1, 2, figsize=(4, 2), layout="tight")
    left.semilogy([1, 10], label="a")
    left.scatter([0], [1])
    left.bar([1], [2])
    left.legend()
    figure.colorbar(right.imshow(np.eye(2)))
    figure.savefig(io.BytesIO(), format="png")
    pyplot.close(figure)
    # These caches hold open font files.
    vars(font_manager)["_get_font"].cache_clear()
    vars(mathtext.MathTextParser)["_parse_cached"].cache_clear()


def _sklearn() -> None:
    from sklearn import cluster, linear_model

    _import_all("sklearn", SKLEARN_MODULES)
    # The first fit counts the cores and finds the thread pools, from files that a child lacks.
    points = np.random.default_rng(0).normal(size=(20, 2))
    labels = cluster.KMeans(2, n_init=1, random_state=0).fit_predict(points)
    linear_model.LogisticRegression().fit(points, labels).score(points, labels)


def _torch() -> None:
    import torch

    _import_all("torch", "nn.functional utils.data")
    torch.set_num_threads(1)
    torch.set_num_interop_threads(1)
    torch.set_num_threads = torch.set_num_interop_threads = lambda count: None
    torch.seed = torch.random.seed = lambda: torch.manual_seed(
        SEED_SOURCE.getrandbits(63)
    ).initial_seed()
    # As many digits as numpy prints, since four would hide a wrong value and refuse a right one.
    torch.set_printoptions(profile="full", precision=8)
    # The first optimiser and the first seed import much of torch's compiler, which takes seconds.
    torch.manual_seed(0)
    layer = torch.nn.Linear(64, 64)
    for optimiser in (torch.optim.SGD, torch.optim.Adam):
        output = layer(torch.ones(64, 64))
        output.backward(torch.ones_like(output))
        optimiser(layer.parameters(), lr=0.1).step()
    repr(output)
    TORCH_GENERATORS.append(torch.default_generator)


SETUPS: dict[str, Callable[[], None]] = {
    "scipy": _scipy,
    "pandas": _pandas,
    "matplotlib": _matplotlib,
    "sklearn": _sklearn,
    "torch": _torch,
}
