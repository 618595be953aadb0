"""Specialize word vectors with a lexicon, and measure the gain honestly."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

# In a checkout the subpackages are the repository's top-level folders.
if not (Path(__file__).parent / "data").is_dir():
    __path__.append(str(Path(__file__).parents[2]))

__version__ = "0.2.0"

if TYPE_CHECKING:
    from lexspec.pipeline.library.api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    """The public names load on first use, so that `lexspec --help` does not wait for SciPy."""
    if name in ("conf", "data", "evaluation", "models", "pipeline"):
        return import_module(f"lexspec.{name}")
    if name == "__all__" or not name.startswith("_"):
        api = import_module("lexspec.pipeline.library.api")
        if name == "__all__" or name in api.__all__:
            return getattr(api, name)
    raise AttributeError(f"module 'lexspec' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__getattr__("__all__"), "__version__"]
