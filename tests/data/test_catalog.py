import hashlib
import shutil
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from lexspec import InputError, MissingDataError
from lexspec.data.downloads import http as download
from lexspec.data.downloads.catalog import Source, fetch, fetch_source, local_path, sources
from lexspec.data.storage.files import file_digest

from support import free_port, needs_mirror

PART = 1 << 16
CONTENT = b"big\tlarge\n" * 20_000
CHECKSUM = f"sha256:{hashlib.sha256(CONTENT).hexdigest()}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.server.ranges.append(self.headers["Range"])
        ranged = self.headers["Range"] and self.path not in ("/no-ranges", "/broken")
        body = CONTENT[int(self.headers["Range"][6:-1]) :] if ranged else CONTENT
        failing = self.server.requests <= self.server.failures
        status = {"/missing": 404, "/busy": 503 if failing else 200}.get(self.path, 200)
        self.send_response(206 if ranged else status)
        self.send_header("Content-Length", str(len(body) + 50 * (self.path == "/broken")))
        self.end_headers()
        if failing and self.path in ("/cut", "/no-ranges"):
            body = body[: 0 if self.server.requests > self.server.parts else PART]
        self.wfile.write(body.upper() if self.path == "/wrong" else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSPEC_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("LEXSPEC_OFFLINE")
    monkeypatch.setattr(download, "PAUSE_SECONDS", (0, 0))
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.failures, server.parts, server.ranges = 0, 0, 1, []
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


@pytest.mark.parametrize(
    ("path", "ranges"),
    [
        ("busy", [None] * 3),
        ("cut", [None, f"bytes={PART}-", f"bytes={2 * PART}-"]),
        ("no-ranges", [None, f"bytes={PART}-", f"bytes={PART}-"]),
    ],
)
def test_a_download_retries_and_resumes(server, path, ranges):
    server.failures = server.parts = 2
    assert fetch_source(server.source(path)).read_bytes() == CONTENT
    assert server.ranges == ranges


@pytest.mark.parametrize("spoiled", [False, True])
def test_a_later_run_resumes_or_starts_again(server, tmp_path, spoiled):
    server.failures = 3
    with pytest.raises(MissingDataError, match=r"broke off.*resumes"):
        fetch_source(server.source("cut"))
    if spoiled:
        (tmp_path / "cache/.partial/set/file").write_bytes(bytes(PART))
    assert fetch_source(server.source("cut")).read_bytes() == CONTENT
    assert server.ranges[3:] == [f"bytes={PART}-", *[None] * spoiled]


def test_no_connection_is_reported_at_once(server, capsys):
    with pytest.raises(MissingDataError, match="no connection"):
        fetch_source(Source("set/file", f"http://127.0.0.1:{free_port()}/file"))
    assert "trying again" not in capsys.readouterr().err


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_a_certificate_error_is_named(server, tmp_path):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    request = "openssl req -x509 -nodes -subj /CN=test -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with HTTPServer(("127.0.0.1", 0), Handler) as secure:
        secure.socket = context.wrap_socket(secure.socket, server_side=True)
        threading.Thread(target=secure.handle_request, daemon=True).start()
        with pytest.raises(MissingDataError, match=r"certificate.*REQUESTS_CA_BUNDLE"):
            fetch_source(Source("set/file", f"https://127.0.0.1:{secure.server_port}/good"))


def test_a_cache_that_cannot_be_made_names_its_setting(server, tmp_path):
    (tmp_path / "cache").touch()
    with pytest.raises(MissingDataError, match="Set LEXSPEC_CACHE"):
        fetch_source(server.source("good"))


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
