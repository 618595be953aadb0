"""Which data and which code gave a result."""

import json
import platform
import re
import subprocess
from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import psutil

import lexspec
from lexspec.conf import CONF_DIR
from lexspec.data.base.files import file_digest, write_text
from lexspec.data.catalog import sources
from lexspec.data.corpus.text import corpus_files
from lexspec.data.formats.source import split_member
from lexspec.data.lexicons.named import LEXICON_FILES
from lexspec.data.loading import corpus_path
from lexspec.data.starter import VECTORS_PATH, WORDNET_PATH
from lexspec.pipeline.config import Config

RECORD_VERSION = 1


@cache
def code_version() -> dict[str, str]:
    """The release, the libraries that scores depend on, and in a checkout the commit."""
    found = {
        "lexspec": lexspec.__version__,
        **{name: version(name) for name in ("numpy", "scipy", "numba")},
    }
    if (CONF_DIR.parent / ".git").exists():
        command = ["git", "-C", str(CONF_DIR), "describe", "--always", "--dirty", "--abbrev=12"]
        try:
            found["commit"] = subprocess.run(command, capture_output=True, text=True).stdout.strip()
        except FileNotFoundError:
            found["commit"] = "unknown"
    return found


def hardware() -> str:
    described = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.*)", described.read_text()) if described.exists() else []
    memory = psutil.virtual_memory().total / 2**30
    return (
        f"{names[0] if names else platform.machine()}, {psutil.cpu_count()} cores, {memory:.0f} GiB"
    )


@cache
def _digest(path: Path, modified: int, size: int) -> str:
    return f"sha256:{file_digest(path)}"


def checksum(location: str | Path) -> str:
    """Of a file, of a folder's files, or the catalog's. What has no file goes by its name."""
    if location in ("starter", "google_news"):
        pinned = sources()["google_news/word2vec-google-news-300.gz"].checksum
        return checksum(VECTORS_PATH) if location == "starter" else pinned
    path, member = split_member(location)
    if path.is_dir():
        return " ".join(map(checksum, corpus_files([path])))
    if not path.is_file():
        return str(location)
    status = path.stat()
    return _digest(path.resolve(), status.st_mtime_ns, status.st_size) + (
        f":{member}" if member else ""
    )


def input_checksums(config: Config) -> dict[str, str]:
    files = config.files
    found: dict[str, str] = {}
    if config.model.trains or (config.vectors.name == "trained" and not files.vectors):
        paths = files.corpus or (str(corpus_path(config.corpus.name)),)
        found |= {f"corpus{n or ''}": checksum(path) for n, path in enumerate(paths)}
    else:
        found["vectors"] = checksum(files.vectors or config.vectors.name)
    if config.lexicon.name not in ("none", "omega"):
        found["wordnet"] = checksum(WORDNET_PATH)
    found |= {
        file: sources()[file].checksum for file in LEXICON_FILES[config.lexicon.name].values()
    }
    for kind in ("synonyms", "antonyms", "relations"):
        found |= {f"{kind}{n or ''}": checksum(path) for n, path in enumerate(getattr(files, kind))}
    return found


def write_record(output: Path, checksums: Mapping[str, str], **facts: Any) -> None:
    """OUTPUT.lexspec.json, beside the output."""
    record = {"version": RECORD_VERSION, "inputs": checksums, **facts, "code": code_version()}
    write_text(output.with_name(f"{output.name}.lexspec.json"), json.dumps(record, indent=2) + "\n")


def model_facts(config: Config, model: Any) -> dict[str, Any]:
    files = {name: value for name, value in asdict(config.files).items() if value}
    return {
        "files": files,
        "lexicon": asdict(config.lexicon),
        "model": config.model.name,
        "settings": asdict(model),
    }
