import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from lexspec import InputError, MissingDataError
from lexspec.data.base.files import file_digest
from lexspec.data.catalog import Source, fetch, fetch_source, local_path, sources

from support import needs_mirror

CONTENT = b"big\tlarge\n"
CHECKSUM = f"sha256:{hashlib.sha256(CONTENT).hexdigest()}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(404 if self.path == "/missing" else 200)
        self.send_header("Content-Length", str(len(CONTENT) + 50 * (self.path == "/broken")))
        self.end_headers()
        self.wfile.write(CONTENT.upper() if self.path == "/wrong" else CONTENT)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSPEC_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("LEXSPEC_OFFLINE")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = 0
        server.source = lambda path: Source(
            "set/file", f"http://127.0.0.1:{server.server_port}/{path}", CHECKSUM
        )
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_download_is_cached(server):
    assert [fetch_source(server.source("good")).read_bytes() for _ in range(2)] == [CONTENT] * 2
    assert server.requests == 1


@pytest.mark.parametrize(
    ("path", "message"),
    [("wrong", "not the pinned file"), ("broken", "broke off"), ("missing", "404")],
)
def test_a_failed_download_leaves_nothing(server, tmp_path, path, message):
    with pytest.raises(InputError, match=message):
        fetch_source(server.source(path))
    assert not list((tmp_path / "cache" / "set").iterdir())


def test_the_mirror_comes_first_and_is_checked(server, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSPEC_MIRROR", str(tmp_path))
    (tmp_path / "set").mkdir()
    (tmp_path / "set" / "file").write_bytes(CONTENT)
    assert fetch_source(server.source("good")) == tmp_path / "set" / "file"
    (tmp_path / "set" / "file").write_bytes(b"")
    with pytest.raises(InputError, match="damaged"):
        fetch_source(server.source("good"))
    assert server.requests == 0


def test_offline_says_what_to_get_and_where_to_put_it():
    with pytest.raises(
        MissingDataError, match=r"https://.*text8\.gz and save it as .*text8/text8\.gz"
    ):
        fetch("text8/text8.gz")


def test_the_git_blob_id(tmp_path):
    (tmp_path / "empty").touch()
    assert file_digest(tmp_path / "empty", "git-blob") == "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"


@needs_mirror
def test_the_mirror_matches_the_catalog():
    present = [source for source in sources().values() if local_path(source)]
    assert len(present) > 100
    assert all(
        fetch_source(source).stat().st_size == source.size for source in present if source.size
    )
