"""A search's space in the form that a Gaussian process takes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from optuna.distributions import CategoricalDistribution, IntDistribution

from lexspec.data import Floats

_MARK = 0.5**0.5  # so that two choices lie as far apart as the ends of a range


class Cube:
    """Settings as points of the unit cube. A range takes a column, and so does each choice."""

    def __init__(self, space: Mapping[str, Any]) -> None:
        self._space = space
        has_choices = [isinstance(each, CategoricalDistribution) for each in space.values()]
        widths = [len(getattr(each, "choices", [None])) for each in space.values()]
        self.owners = np.repeat(np.arange(len(space)), widths)
        self.is_range = ~np.repeat(has_choices, widths)

    def point(self, settings: Mapping[str, Any]) -> list[float]:
        point: list[float] = []
        for name, kind in self._space.items():
            if isinstance(kind, CategoricalDistribution):
                point += [_MARK * (choice == settings[name]) for choice in kind.choices]
            else:
                ends = np.array([kind.low, settings[name], kind.high], float)
                low, value, high = np.log(ends) if kind.log else ends
                point.append((value - low) / (high - low))
        return point

    def settings(self, point: Floats) -> dict[str, Any]:
        settings: dict[str, Any] = {}
        for owner, (name, kind) in enumerate(self._space.items()):
            columns = point[self.owners == owner]
            if isinstance(kind, CategoricalDistribution):
                settings[name] = kind.choices[int(columns.argmax())]
                continue
            share = float(columns[0])
            if kind.log:
                value = kind.low ** (1 - share) * kind.high**share
            else:
                value = kind.low * (1 - share) + kind.high * share
            if kind.step:
                value = kind.low + kind.step * round((value - kind.low) / kind.step)
            value = min(max(value, kind.low), kind.high)
            settings[name] = int(value) if isinstance(kind, IntDistribution) else float(value)
        return settings

    def with_one_choice(self, points: Floats) -> Floats:
        """Return `points` in the cube, with only the largest column of each set of choices."""
        points = points.copy()
        for owner in np.unique(self.owners[~self.is_range]):
            columns = points[:, self.owners == owner]
            points[:, self.owners == owner] = _MARK * (columns == columns.max(1, keepdims=True))
        return points.clip(0, 1)
