"""Hydra's config files, parsed once each. Parsing them for every job was most of composing it."""

from copy import deepcopy
from pathlib import Path

from hydra._internal.config_repository import ConfigRepository
from hydra.core.object_type import ObjectType
from hydra.plugins.config_source import ConfigResult

# Not on the instance, which Hydra copies deeply for each job.
_parsed: dict[tuple[str, str, bytes], ConfigResult | None] = {}


class ParsedOnce(ConfigRepository):
    def load_config(self, config_path: str) -> ConfigResult | None:
        source = self._find_object_source(config_path, ObjectType.CONFIG)
        if source is not None and source.scheme() == "file":
            content = Path(source.path, source._normalize_file_name(config_path)).read_bytes()
        elif source is not None and source.provider == "hydra":
            content = b""  # Hydra's own files never change
        else:
            return super().load_config(config_path)
        key = (source.full_path(), config_path, content)
        if key not in _parsed:
            _parsed[key] = super().load_config(config_path)
        return deepcopy(_parsed[key])  # Hydra merges the nodes themselves, and then overrides them
