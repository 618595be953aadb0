"""How far block Lanczos is from the exact embedding.

`values` are the Ritz values, ascending, of which the last `count` are kept. Column i of `residuals`
is A y_i - values[i] y_i, in the coordinates of the block that would join the basis next.
"""

import numpy as np

from lexspec.data import Floats

SHORTEST = 1e-5  # of the longest vector: a shorter one is rounding noise, and becomes zero
_RESOLUTION = 1e-6  # of the largest eigenvalue: closer ones are equal in float32


class Forecast:
    """Predicts convergence from T's blocks alone. It only chooses when to check.

    A block with mean diagonal a, and a coupling of geometric mean b, spreads its share of the Ritz
    values over a ± 2b by the arcsine law. An eigenvector whose value x lies above that band shrinks
    across the block by exp(arccosh((x - a) / 2b)), and its residual with it.
    """

    def __init__(self) -> None:
        self._centers: list[float] = []
        self._radii: list[float] = []
        self._width = 0

    def add(self, diagonal_block: Floats, coupling: Floats) -> None:
        self._width = len(coupling)
        self._centers.append(float(np.trace(diagonal_block)) / self._width)
        self._radii.append(2 * np.exp(np.linalg.slogdet(coupling)[1] / self._width) + 1e-30)

    def decay(self, count: int) -> float:
        """Return the logarithm of how far the last kept vector's residual has shrunk."""
        centers, radii = np.array(self._centers), np.array(self._radii)
        low, high = (centers - radii).min(), (centers + radii).max()
        for _ in range(20):
            cut = (low + high) / 2
            above = self._width * np.arccos(((cut - centers) / radii).clip(-1, 1)).sum() / np.pi
            low, high = (cut, high) if above > count else (low, cut)
        return float(np.arccosh(((cut - centers) / radii).clip(1)).sum())


def word_error(found: Floats, roots: Floats, next_block: Floats, residuals: Floats) -> float:
    """Return the root mean square of each word's first-order error over its vector's length."""
    tail = residuals[:, -len(roots) :] / np.where(roots > 0, roots, np.inf)
    errors = np.einsum("ij,ij->i", next_block @ (tail @ tail.T), next_block)
    squares = np.einsum("ij,ij->i", found, found)
    may_remain = squares + 10 * errors > SHORTEST**2 * squares.max()
    return float(np.sqrt(np.sum(errors[may_remain] / (squares[may_remain] + 1e-30)) / len(found)))


def cut_error(values: Floats, count: int, residuals: Floats) -> float:
    """Estimate the relative error of V V' from kept and dropped eigenvectors mixing.

    Small residuals do not rule it out. Vectors i and j turn toward each other by about
    r_i . r_j / (coupling * their gap), and the gap at the cut can be tiny.
    """
    values, residuals = values.astype(np.float64), residuals.astype(np.float64)
    kept = values[-count:].clip(0)
    coupling = np.linalg.norm(residuals) / np.sqrt(len(residuals))
    if not coupling or not kept.any():
        return 0.0
    gaps = values[-count:] - values[:-count, None]
    still_to_rise = (residuals[:, :-count] ** 2).sum(axis=0) / coupling
    gaps = np.maximum(gaps - still_to_rise[:, None], gaps / 10) + _RESOLUTION * kept[-1]
    angles = residuals[:, :-count].T @ residuals[:, -count:] / (coupling * gaps)
    return float(np.linalg.norm(angles * kept) / np.linalg.norm(kept))


def may_lack_copies(values: Floats, count: int, residuals: Floats) -> bool:
    """Return whether a whole block of kept eigenvalues are equal, so that more copies may be
    missing.

    More copies of the smallest kept value would change nothing.
    """
    width, kept = len(residuals), values[-count:]
    if width >= count:
        return False
    blur = 4 * np.linalg.norm(residuals[:, -count:], axis=0) + 10 * _RESOLUTION * abs(kept[-1])
    lowest, highest, blur = kept[: 1 - width], kept[width - 1 :], blur[: 1 - width]
    return bool(((highest - lowest <= blur) & (lowest - max(kept[0], 0) > blur)).any())
