"""One file over HTTP, with retries that resume where the transfer broke off."""

import time
from http import HTTPStatus
from pathlib import Path
from typing import Any

from lexspec.data.base.progress import STDERR, progress_bar

PAUSE_SECONDS = (0.5, 1.0, 2.0)  # before each retry; getting further starts the series again

_TIMEOUT_SECONDS = (4, 60)  # to connect, and between two chunks
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
_NO_CONNECTION = "no connection"


class DownloadError(Exception):
    """The message is the cause, in a few words."""


def download(url: str, path: Path, label: str, size: int | None) -> bool:
    """Complete the file at `path` from `url`. `label` and `size` are for the progress bar.

    Returns whether the file was joined from parts.
    """
    import requests

    joined = _size(path) > 0
    furthest = _size(path)
    failures = 0
    reached = False
    while True:
        try:
            _request(url, path, label, size)
            return joined
        except requests.RequestException as error:
            cause, passing = _diagnosis(error)
            if _size(path) > furthest:
                furthest = _size(path)
                failures = 0
                joined = True
            reached |= cause != _NO_CONNECTION
            # A machine with no network should not wait to hear so.
            if not (passing and reached) or failures == len(PAUSE_SECONDS):
                raise DownloadError(cause) from error
        STDERR.print(f"{label}: {cause}; trying again")
        time.sleep(PAUSE_SECONDS[failures])
        failures += 1


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _request(url: str, path: Path, label: str, size: int | None) -> None:
    import requests

    start = _size(path)
    # A range counts the bytes as they are sent, so they must be sent as they are stored.
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
        if start and response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return  # nothing follows; the checksum will tell whether all is there
        response.raise_for_status()
        if response.status_code != HTTPStatus.PARTIAL_CONTENT:
            start = 0
        with path.open("ab" if start else "wb") as file, progress_bar(label, size) as advance:
            advance(start)
            for chunk in response.iter_content(1 << 16):
                advance(file.write(chunk))


def _diagnosis(error: Any) -> tuple[str, bool]:
    """The cause of a failed request, and whether it may pass."""
    from requests import exceptions
    from urllib3.exceptions import MaxRetryError

    if error.response is not None:
        status = error.response.status_code
        return f"HTTP status {status}", status in _PASSING_STATUSES
    if isinstance(error, exceptions.SSLError):
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            return (
                "the server's certificate could not be verified; behind a proxy that inspects "
                "traffic, set REQUESTS_CA_BUNDLE to its certificate"
            ), False
        return "the TLS connection failed", True
    if isinstance(error, exceptions.ProxyError):
        return "the proxy refused or did not answer", False
    if error.args and isinstance(error.args[0], MaxRetryError):
        return _NO_CONNECTION, True
    if isinstance(error, exceptions.Timeout):
        return "the server did not answer", True
    if isinstance(error, exceptions.ConnectionError | exceptions.ChunkedEncodingError):
        return "the transfer broke off", True
    return str(error), False
