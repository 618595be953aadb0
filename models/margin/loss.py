"""What the margin trainer minimizes."""

from dataclasses import dataclass
from typing import Literal

from lexspec.data import Ints


@dataclass(frozen=True, kw_only=True, eq=False)
class PairLoss:
    """One kind of batch. For each word x of a pair, with partner y and negative t, the loss is

        [margin + sign (cos(x, t) - cos(x, y))]+ + anchoring / 2 |x0 - anchored(x)|^2,

    times `scale`. `sign` is 1 to attract and -1 to repel. With `orders_lengths`, each pair
    (l, r) adds (|l| - |r|) / (|l| + |r|).
    """

    pairs: Ints
    sign: Literal[1, -1]
    margin: float
    anchoring: float
    anchored: Literal["unit", "raw"] = "unit"
    orders_lengths: bool = False
    scale: float = 1.0
