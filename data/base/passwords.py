"""Passwords in database URLs. A job holds a URL without its own, and the environment holds the
whole one, which workers inherit and no file records."""

import hashlib
import os
import re
from urllib.parse import quote

# The last `@` ends the user's part, as in urllib; SQLAlchemy would stop at the first.
_USER_PART = re.compile(r"(?<=://)([^:/\s]*):(\S*)@(?=[^@\s]*(?:\s|$))")
_IN_QUERY = re.compile(r"(?i)([?&;](?:\w*password|passwd|pwd|\w*secret|\w*token)=)[^&\s]*")


def without_password(text: str) -> str:
    """Any text, with the passwords of the URLs in it masked."""
    return _USER_PART.sub(r"\1:***@", _IN_QUERY.sub(r"\1***", text))


def _escaped(url: str) -> str:
    """As drivers need it. Otherwise they read part of a password as the host, and echo that."""
    url = _IN_QUERY.sub(lambda m: m[1] + quote(m[0][len(m[1]) :], safe="%+"), url)
    url = url.replace(" ", "%20") if "@" in url else url
    return _USER_PART.sub(lambda m: f"{quote(m[1], safe='%')}:{quote(m[2], safe='%')}@", url)


def _variable(masked: str) -> str:
    return f"LEXSPEC_URL_{hashlib.sha256(masked.encode()).hexdigest()[:12].upper()}"


def hold_password(url: str) -> str:
    """The URL without its password, from which `with_password` gives the whole again."""
    if without_password(url.replace(" ", "_")) == url.replace(" ", "_"):
        return url
    whole = _escaped(url)
    masked = without_password(whole)
    os.environ[_variable(masked)] = whole
    return masked


def with_password(masked: str) -> str:
    return os.environ.get(_variable(masked), masked)
