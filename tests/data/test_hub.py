"""A model that another library cached in part. The hub is a stand-in that copies local files."""

import json
from fnmatch import fnmatchcase

import pytest

from lexspec import MissingDataError
from lexspec.data.downloads.hub import add_onnx_export, locate_model
from lexspec.data.storage.folders import files_in

huggingface_hub = pytest.importorskip("huggingface_hub")

COMMIT = "a" * 40
MODULES = [{"path": "", "type": "x.Transformer"}, {"path": "1_Pooling", "type": "x.Pooling"}]
NETWORK = {"config.json": {"model_type": "bert"}, "model.safetensors": "", "tokenizer.json": {}}
MODEL = NETWORK | {
    "modules.json": MODULES,
    "sentence_bert_config.json": {},
    "1_Pooling/config.json": {},
}
NOTES = {"README.md": "", "LICENSE": ""}
REPOSITORY = MODEL | NOTES | {"pytorch_model.bin": "", "onnx/model.onnx": "", "onnx/O4.onnx": ""}


def put(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(REPOSITORY[name]))


@pytest.fixture
def cached(tmp_path, monkeypatch):
    """The cache as transformers leaves it."""
    folder = tmp_path / "models--owner--name" / "snapshots" / COMMIT
    put(folder, NETWORK)

    def download(repository, revision, local_files_only=False, allow_patterns=()):
        assert local_files_only or revision == COMMIT
        put(folder, [n for n in REPOSITORY if any(fnmatchcase(n, p) for p in allow_patterns)])
        return folder

    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    monkeypatch.setattr(huggingface_hub, "list_repo_files", lambda *_, **__: list(REPOSITORY))
    monkeypatch.delenv("LEXSPEC_OFFLINE")
    return folder


def test_it_is_completed_at_its_commit(cached):
    assert locate_model("hf:owner/name").commit == COMMIT
    assert set(files_in(cached)) == {*MODEL, *NOTES}
    add_onnx_export(cached)
    assert set(files_in(cached)) == {*MODEL, *NOTES, "onnx/model.onnx"}


def test_without_a_connection_it_must_have_every_module(cached, monkeypatch):
    attempts = []

    def unreachable(*arguments, **options):
        attempts.append(arguments)
        raise OSError("no route")

    monkeypatch.setattr(huggingface_hub, "list_repo_files", unreachable)
    for name in ("modules.json", "sentence_bert_config.json", "1_Pooling/config.json"):
        with pytest.raises(MissingDataError, match=f"lacks {name}.*no route"):
            locate_model("hf:owner/name")
        put(cached, [name])
    assert locate_model("hf:owner/name").path == locate_model("hf:owner/name").path == cached
    assert len(attempts) == 4


def test_offline_a_repository_known_to_have_no_modules_is_whole(cached, monkeypatch):
    monkeypatch.setenv("LEXSPEC_OFFLINE", "1")
    with pytest.raises(MissingDataError, match=r"lacks modules\.json, and LEXSPEC_OFFLINE"):
        locate_model("hf:owner/name")
    put(cached.parent.with_name(".no_exist") / COMMIT, ["modules.json"])
    assert locate_model("hf:owner/name").path == cached
