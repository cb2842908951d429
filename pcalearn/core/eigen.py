"""Eigenvalues and eigenvectors of a symmetric matrix, in one order and with one sign rule."""

import numpy as np
import scipy  # its submodules load on first use
from numpy.typing import NDArray

from pcalearn.core.arrays import Matrix, Vector
from pcalearn.core.krylov import block_lanczos, panels

# Weights this close count as equal, so that rounding never decides a sign.
TIED_WEIGHTS = 1e-6
# An eigenvalue or singular value this small beside the largest is rounding noise.
RANK_THRESHOLD = 1e-12


def eigendecomposition(symmetric: Matrix) -> tuple[Vector, Matrix]:
    """Eigenvalues from largest to smallest, and their unit eigenvectors as columns."""
    values, vectors = np.linalg.eigh(symmetric)  # smallest first
    return values[::-1], fix_signs(vectors[:, ::-1])


def fix_signs(W: Matrix) -> Matrix:
    """Flip columns so that the largest weight in each is positive; the first wins a tie."""
    sizes = np.abs(W)
    largest = (sizes >= sizes.max(axis=0) * (1 - TIED_WEIGHTS)).argmax(axis=0)
    signs: Vector = np.copysign(1.0, W[largest, np.arange(W.shape[1])])
    return W * signs


def above_rank_threshold(values: Vector) -> NDArray[np.bool_]:
    """Which values are positive by more than rounding, judged beside the largest in size."""
    return values > RANK_THRESHOLD * float(np.abs(values).max())


def leading_eigenpairs(symmetric: Matrix, k: int) -> tuple[Vector, Matrix]:
    """The first k of `eigendecomposition`, by the quickest exact route for the size."""
    size = len(symmetric)
    if size >= 200 + 8 * k:
        parts = panels(symmetric)

        def times(rows: Matrix) -> Matrix:
            return np.hstack([(panel @ rows[:, :, None])[:, :, 0] for panel in parts])

        if found := block_lanczos(times, size, k, most=size // 3):
            return found[0], fix_signs(found[1])
    if size >= 1000 + 5 * k:
        values, vectors = scipy.linalg.eigh(symmetric, subset_by_index=(size - k, size - 1))
        if len(values) == k:  # LAPACK's search by index can come up short amid ties
            return values[::-1], fix_signs(vectors[:, ::-1])
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1][:k], fix_signs(vectors[:, ::-1][:, :k])
