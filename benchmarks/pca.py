"""`PCA` beside scikit-learn's, both with default settings: speed, accuracy and memory.

Name sections to run only those: `python -m benchmarks.pca fit flat`.
"""

import sys
import time
from statistics import geometric_mean, median
from timeit import timeit

import numpy as np
import pandas as pd
from sklearn import decomposition
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine

from benchmarks.timing import peak_bytes, print_table
from pcalearn import PCA

# The code is tuned on both lists of shapes (n, d, k). `drawn_shapes` shows how far that carries.
MAIN = [
    ("iris", 2),
    ("digits", 10),
    (1_000_000, 20, 5),
    (200_000, 100, 10),
    (30_000, 784, 50),
    (400, 4096, 50),
    (200, 20_000, 10),
    (5000, 1000, 20),
    (5000, 3000, 10),
    (3000, 600, None),
]
FURTHER = [
    ("wine", 2),
    (2000, 50, 5),
    (2_000_000, 8, 2),
    (50_000, 300, 0.9),
    (12_000, 1200, 30),
    (100, 5000, None),
    (1000, 10_000, 20),
    (800, 800, 15),
    (2500, 2500, 5),
    (1500, 400, 40),
]
REAL = {"iris": load_iris, "digits": load_digits, "wine": load_wine, "cancer": load_breast_cancer}


def table(n, d, decay=1.0):
    """Rows whose j-th variance is about 1/j^decay, as in photographs, off-center and rotated."""
    random = np.random.default_rng(n + d)
    rank = min(n, d)
    directions = np.linalg.qr(random.standard_normal((d, rank))).Q.T
    spreads = np.arange(1, rank + 1) ** (-decay / 2)
    X = random.standard_normal((n, rank)) @ (spreads[:, None] * directions)
    X += random.uniform(-2, 2, d) * np.sqrt(np.sum(spreads**2) / d)
    return X


def cases(shapes, make=table):
    for *shape, k in shapes:
        if shape[0] in REAL:
            yield shape[0], REAL[shape[0]]().data, k
        else:
            yield "{:,} × {:,}".format(*shape), make(*shape), k


def drawn_shapes(seed):
    """The main shapes, with each n, d and k times its own random factor between ½ and 2."""
    random = np.random.default_rng(seed)
    for *shape, k in MAIN:
        n, d = REAL[shape[0]]().data.shape if shape[0] in REAL else shape
        n, d, count = (round(size * 2 ** random.uniform(-1, 1)) for size in (n, d, k or 0))
        yield n, d, min(count, d) or None


def true_variances(X):
    centered = X - X.mean(axis=0, dtype=np.float64)
    return np.linalg.svdvals(centered) ** 2 / (len(X) - 1)


def worst_error(fitted, truth):
    """The largest relative error among variances that an SVD itself knows to ten digits."""
    truth = truth[: fitted.n_components_]
    errors = np.abs(fitted.explained_variance_[: len(truth)] - truth)
    known = truth > 1e-12 * truth[0]
    return f"{np.max(errors[known] / truth[known]):.0e}"


def race(ours, theirs):
    """Every time of both. Each side runs alone, as one's idle BLAS threads slow the other's."""
    times = [], []
    for side, job in [*enumerate([ours, theirs])] * 3:
        time.sleep(0.1)
        deadline = time.perf_counter() + 0.3
        while time.perf_counter() < deadline:
            times[side].append(timeit(job, number=1))
    return times


def timings(ours, theirs):
    ours, theirs = median(ours), median(theirs)
    return f"{1000 * ours:,.2f}", f"{1000 * theirs:,.2f}", f"{theirs / ours:.2f}"


def compare_fits(title, labeled_tables):
    gains = {median: [], min: []}

    def row(label, X, k):
        ours, theirs = PCA(k), decomposition.PCA(k)
        seconds = race(lambda: ours.fit(X), lambda: theirs.fit(X))
        for pick, ratios in gains.items():
            ratios.append(pick(seconds[1]) / pick(seconds[0]))
        truth = true_variances(X)
        errors = worst_error(ours, truth), worst_error(theirs, truth)
        return label, k or "all", *timings(*seconds), *errors

    header = [title, "k", "ms", "scikit-learn ms", "Times faster", "Error", "scikit-learn error"]
    print_table(header, (row(*case) for case in labeled_tables))
    for times, ratios in zip(("median", "best"), gains.values(), strict=True):
        print(f"By {times} times: mean {geometric_mean(ratios):.2f}, least {min(ratios):.2f}")
    return geometric_mean(gains[median])


def fit():
    compare_fits("Main shapes", cases(MAIN))


def further():
    compare_fits("Further shapes", cases(FURTHER))


def untuned():
    """One draw of ten says little: it matters on which side of scikit-learn's rules they fall."""
    means = [compare_fits(f"Draw {seed}", cases(drawn_shapes(seed))) for seed in range(1, 7)]
    print(f"\nAll draws, by median times: mean {geometric_mean(means):.2f}")


def flat():
    """Pure noise: no gap for Lanczos to use, while a randomized solver stops early regardless."""
    shapes = [(400, 4096, 50), (5000, 1000, 20), (2500, 2500, 5)]
    compare_fits("Flat spectrum", cases(shapes, lambda n, d: table(n, d, decay=0)))


def offset():
    """Columns far from zero must be shifted before any product, which costs a pass."""
    shapes = [(1_000_000, 20, 5), (200_000, 100, 10), (400, 4096, 50)]
    compare_fits("Offset of 10,000", cases(shapes, lambda n, d: table(n, d) + 1e4))


def float32():
    """scikit-learn computes these in single precision, at twice the speed of double."""
    shapes = [(1_000_000, 20, 5), (200_000, 100, 10), (30_000, 784, 50), (5000, 1000, 20)]
    compare_fits("float32", cases(shapes, lambda n, d: table(n, d).astype(np.float32)))


def ill_conditioned():
    shapes = [("cancer", None), (1_000_000, 20, None), (100_000, 100, None), (200, 5000, 100)]
    compare_fits("Ill-conditioned", cases(shapes, lambda n, d: table(n, d, decay=5)))


def memory():
    X = table(1_000_000, 20)
    inputs = {
        "float64": X,
        "float32": X.astype(np.float32),
        "uint8": (128 + 20 * X).astype(np.uint8),
        "DataFrame": pd.DataFrame(X),
        "DataFrame of mixed types": pd.DataFrame(1000 * X).astype({0: int, 7: np.float32}),
        "column spreads 1e8 apart": X * np.logspace(0, -8, 20),
        "a repeated column": np.c_[X[:, 1:], X[:, 1]],
    }

    def row(label, data):
        size = data.memory_usage().sum() if isinstance(data, pd.DataFrame) else data.nbytes
        jobs = (lambda: PCA().fit(data)), (lambda: decomposition.PCA().fit(data))
        return label, *(f"{peak_bytes(job) / size:.1%}" for job in jobs), *timings(*race(*jobs))

    header = ["1,000,000 × 20", "Extra memory", "scikit-learn", "ms", "scikit-learn ms"]
    print_table([*header, "Times faster"], (row(*item) for item in inputs.items()))


def methods():
    @np.errstate(invalid="ignore")  # scikit-learn divides 0 by 0 on a first batch of one row
    def streamed(model, X, size):
        for start in range(0, len(X), size):
            model.partial_fit(X[start : start + size])
        return model.components_

    def projections(label, X, k):
        ours, theirs = PCA(k).fit(X), decomposition.PCA(k).fit(X)
        Z = ours.transform(X)
        seconds = race(lambda: ours.transform(X), lambda: theirs.transform(X))
        yield "transform", label, k, *timings(*seconds)
        seconds = race(lambda: ours.inverse_transform(Z), lambda: theirs.inverse_transform(Z))
        yield "inverse_transform", label, k, *timings(*seconds)

    def stream(n, d, k, size):
        X = table(n, d)
        seconds = race(
            lambda: streamed(PCA(k), X, size),
            lambda: streamed(decomposition.IncrementalPCA(k), X, size),
        )
        return f"partial_fit, {size:,} at a time", f"{n:,} × {d:,}", k, *timings(*seconds)

    def rows():
        for case in cases([*MAIN[:4], (10_000, 784, 50), (400, 4096, 50)]):
            yield from projections(*case)
        for case in [(500, 20, 1, 1), (200_000, 20, 5, 10_000), (5000, 784, 50, 500)]:
            yield stream(*case)

    print_table(["Method", "Table", "k", "ms", "scikit-learn ms", "Times faster"], rows())


SECTIONS = [fit, further, untuned, flat, offset, float32, ill_conditioned, memory, methods]

if __name__ == "__main__":
    for section in SECTIONS:
        if section.__name__ in sys.argv[1:] or not sys.argv[1:]:
            section()
