"""Two-step paths between the two words of each listed pair."""

import numpy as np

from lexspec.data import Floats, Ints
from lexspec.data.base.compiled import kernel


@kernel
def count_paths(
    starts: Ints, columns: Ints, signs: Floats, left: Ints, right: Ints, out: Floats
) -> None:
    """out[k] = how many paths from left[k] to right[k] have a positive, and a negative, product.

    Pairs come grouped by `left`, whose links are marked once; only `right`'s are scanned. With the
    busier word on the left, a hub costs no more than its own links.
    """
    marks = np.zeros(len(starts) - 1, np.float32)
    marked = -1
    for pair in range(len(left)):
        if left[pair] != marked:
            if marked >= 0:
                for entry in range(starts[marked], starts[marked + 1]):
                    marks[columns[entry]] = 0
            marked = left[pair]
            for entry in range(starts[marked], starts[marked + 1]):
                marks[columns[entry]] = signs[entry]
        positive = negative = 0
        for entry in range(starts[right[pair]], starts[right[pair] + 1]):
            product = marks[columns[entry]] * signs[entry]
            positive += product > 0
            negative += product < 0
        out[pair, 0], out[pair, 1] = positive, negative
