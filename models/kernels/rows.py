"""Operations on single rows of matrices whose width is a multiple of 16."""

import numpy as np

from lexspec.data import Floats
from lexspec.data.base.compiled import inlined
from lexspec.models.kernels.simd import load, splat, store, total


def padded(values: Floats) -> Floats:
    """Return a float32 copy, widened with zeros so that every row starts on a cache line."""
    rows, width = len(values), -(-values.shape[1] // 16) * 16
    memory = np.zeros(rows * width + 16, np.float32)
    out = memory[-memory.ctypes.data % 64 // 4 :][: rows * width].reshape(rows, width)
    out[:, : values.shape[1]] = values
    return out


@inlined
def dot(left: Floats, i: int, right: Floats, j: int) -> np.float32:
    width = left.shape[1]
    even = odd = splat(0.0)
    for at in range(0, width - 16, 32):
        even = even + load(left, i, at) * load(right, j, at)
        odd = odd + load(left, i, at + 16) * load(right, j, at + 16)
    if width & 16:
        even = even + load(left, i, width - 16) * load(right, j, width - 16)
    return np.float32(total(even + odd))


@inlined
def mix(target: Floats, i: int, kept: float, source: Floats, j: int, added: float) -> None:
    """target[i] = kept target[i] + added source[j]."""
    for at in range(0, target.shape[1], 16):
        store(target, i, at, splat(kept) * load(target, i, at) + splat(added) * load(source, j, at))
