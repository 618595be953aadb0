"""The manual's API page, from the docstrings: `python -m lexspec.pipeline.library.api_page`."""

import inspect
import re
from collections.abc import Iterator
from typing import Any

from lexspec.pipeline.library import api

_INTRODUCTION = """# Python API

`import lexspec` offers these. The library starts no MLflow run, writes no file unless asked, and
leaves its inputs alone. Bad input, a wrong type of argument included, raises `InputError`. Pair
counts go to the logger `lexspec`. `make docs` generates this page from the docstrings.
"""
# What users call; the classes' other methods serve the models.
_METHODS = {
    "Encoder": ("encode",),
    "Lexicon": ("from_pairs", "pairs", "align", "merge", "flattened"),
    "Score": ("minus",),
    "SearchTest": ("scores", "worst", "unhelped"),
    "SenseVectors": ("of", "sense", "neighbors", "similarity"),
    "SpacyPipeline": ("load", "read", "save"),
    "StaticModel": ("load", "save"),
    "Vectors": ("encode", "find", "restrict"),
    "WordMap": ("save", "load"),
}
_BUILT_BY_USERS = ("Corpus", "Vectors")


def entries() -> Iterator[tuple[str, Any, list[inspect.Parameter] | None]]:
    """List each public name, functions first, with its parameters if users call it."""
    for name in sorted(api.__all__, key=str.swapcase):
        member = getattr(api, name)
        called = not inspect.isclass(member) or name in _BUILT_BY_USERS
        yield name, member, _parameters(member) if called else None
        for method in _METHODS.get(name, ()):
            function = getattr(member, method)
            yield f"{name}.{method}", function, _parameters(function)


def _parameters(function: Any) -> list[inspect.Parameter]:
    found = inspect.signature(function).parameters.values()
    return [each.replace(annotation=each.empty) for each in found if each.name != "self"]


def api_page() -> str:
    parts = [_INTRODUCTION]
    for name, member, parameters in entries():
        parts.append(f"{'###' if '.' in name else '##'} `{name}`\n")
        if parameters is not None:
            parts.append(f"    {name}{inspect.Signature(parameters)}\n")
        parts.append(re.sub(r"(?m)^ +$", "", inspect.getdoc(member) or "") + "\n")
    return "\n".join(parts)


if __name__ == "__main__":
    print(api_page(), end="")
