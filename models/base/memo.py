"""Work that the trials of one search share."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

T = TypeVar("T")


def remember(memo: dict[str, Any], key: str, compute: Callable[[], T]) -> T:
    """Return `memo[key]`, computing it once. `key` must name every setting that it depends on."""
    if key not in memo:
        memo[key] = compute()
    return cast(T, memo[key])
