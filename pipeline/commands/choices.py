"""The options of each config group, for --help and for the shell's tab completion."""

import textwrap
from argparse import ArgumentParser, Namespace
from functools import cache
from pathlib import Path

from lexspec.conf import CONF_DIR

_GROUPS = ("vectors", "lexicon", "corpus", "model", "task", "perturbation", "search", "experiment")
_LAUNCHERS = ("basic", "joblib", "submitit_local", "submitit_slurm")


def group_options(config_dir: str | None = None) -> dict[str, list[str]]:
    """Return the options of each group, with those in the user's `config_dir`."""
    folders = [CONF_DIR, *([Path(config_dir)] if config_dir else [])]
    return {
        group: sorted({path.stem for top in folders for path in (top / group).glob("*.yaml")})
        for group in _GROUPS
    }


@cache
def group_listing() -> str:
    lines = (
        textwrap.fill(
            ", ".join(names), 78, initial_indent=f"  {group:14}", subsequent_indent=" " * 16
        )
        for group, names in group_options().items()
    )
    return "\n".join(["config groups:", *lines])


def complete_override(prefix: str, parsed_args: Namespace, **_: object) -> list[str]:
    """Return the overrides that start with `prefix`: keys before the `=`, and options after it."""
    config_dir = getattr(parsed_args, "config_dir", None)
    options = {**group_options(config_dir), "hydra/launcher": list(_LAUNCHERS)}
    key, equals, values = prefix.partition("=")
    if equals:
        typed = prefix.removesuffix(values.rpartition(",")[2])  # a sweep lists several
        found = [typed + name for name in options.get(key, ())]
    elif "." in key:
        group = key.partition(".")[0]
        found = [f"{group}.{name}=" for name in _settings(group, parsed_args.arguments, config_dir)]
    else:
        found = [f"{name}=" for name in (*options, *_settings("", [], config_dir))]
    return [override for override in found if override.startswith(prefix)]


def _settings(group: str, overrides: list[str] | None, config_dir: str | None) -> list[str]:
    """Return the keys in the file that `overrides` choose for `group`, or else the plain keys."""
    import yaml

    from lexspec.conf.files import content_of, group_files

    root = yaml.safe_load((CONF_DIR / "config.yaml").read_text("utf-8"))
    if not group:
        return [key for key in root if key not in ("defaults", "hydra")]
    chosen = {
        k: v for entry in root["defaults"] if isinstance(entry, dict) for k, v in entry.items()
    }
    chosen |= dict(override.partition("=")[::2] for override in overrides or ())
    files, name = group_files(CONF_DIR / group, config_dir), str(chosen.get(group)).split(",")[0]
    content = content_of(files, name, never_inherited=()) if name in files else {}
    return [key for key in content if key not in ("_target_", "name", "title", "tuned")]


def complete(parser: ArgumentParser) -> None:
    """Answer the shell's request for completions, and exit."""
    import argcomplete

    argcomplete.autocomplete(parser, always_complete_options=False)


def completion_script(shell: str) -> str:
    """Return the code that makes `shell` complete lexspec's commands, flags and overrides."""
    from argcomplete.shell_integration import shellcode

    return str(shellcode(["lexspec"], shell=shell))
