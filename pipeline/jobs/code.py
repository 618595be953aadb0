"""Digests of the code that runs, so that nothing saved outlives an edit."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path

from lexspec.conf import CONF_DIR


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


@cache
def shared_code() -> str:
    """Return a digest of the code that every job runs: reading, matching and scoring."""
    folders = (CONF_DIR.parent / name for name in ("data", "evaluation"))
    paths = (path for folder in folders for path in sorted(folder.rglob("*")))
    return _digest(path for path in paths if path.suffix in (".py", ".yaml"))


@cache
def _imports(path: Path, modified: int, package: str) -> list[str]:
    """List the modules that a file imports. `from a import b` may name the module a.b."""
    names: list[str] = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names += [module, *(f"{module}.{alias.name}" for alias in node.names)]
    return names


def _source(root: Path, module: str) -> Iterator[tuple[Path, str]]:
    """Yield the file of `module` under `root` and its package, if there is such a file."""
    base = root.joinpath(*module.split("."))
    if base.with_suffix(".py").is_file():
        yield base.with_suffix(".py"), module.rpartition(".")[0]
    elif (base / "__init__.py").is_file():
        yield base / "__init__.py", module


def model_code(targets: Iterable[str], folder: str | None) -> str:
    """Return a digest of the modules that define the classes `targets`. It covers all that they
    import from lexspec's models, from the user's `folder` and from their own package. The files are
    only parsed, not imported."""
    waiting = [target.rpartition(".")[0] for target in targets]
    packages = {}
    for top in {module.partition(".")[0] for module in waiting} - {"lexspec", "__main__"}:
        if (spec := find_spec(top)) and spec.origin:
            packages[top] = Path(spec.origin).parents[bool(spec.submodule_search_locations)]
    found: dict[str, Path] = {}
    while waiting:
        module = waiting.pop()
        root = packages.get(module.partition(".")[0], Path(folder) if folder else None)
        inside = module
        if module.startswith("lexspec.models."):
            root = CONF_DIR.parent
            inside = module.removeprefix("lexspec.")
        for path, package in _source(root, inside) if root and module not in found else ():
            found[module] = path
            waiting += _imports(path, path.stat().st_mtime_ns, package)
    return _digest(found[module] for module in sorted(found))
