"""Keeping the passwords in database URLs out of files and messages.

A job holds the URL with its password masked. The whole URL is kept in an environment variable,
which workers inherit.
"""

import hashlib
import os
import re
from urllib.parse import quote

# The last `@` ends the user's part, as in urllib; SQLAlchemy would stop at the first.
_USER_PART = re.compile(r"(?<=://)([^:/\s]*):(\S*)@(?=[^@\s]*(?:\s|$))")
_IN_QUERY = re.compile(r"(?i)([?&;](?:\w*password|passwd|pwd|\w*secret|\w*token)=)[^&\s]*")


def without_password(text: str) -> str:
    """Return `text` with the password of every URL in it masked."""
    return _USER_PART.sub(r"\1:***@", _IN_QUERY.sub(r"\1***", text))


def _escaped(url: str) -> str:
    """Percent-encode the password. Otherwise a driver reads part of it as the host, and prints
    that."""
    url = _IN_QUERY.sub(lambda m: m[1] + quote(m[0][len(m[1]) :], safe="%+"), url)
    url = url.replace(" ", "%20") if "@" in url else url
    return _USER_PART.sub(lambda m: f"{quote(m[1], safe='%')}:{quote(m[2], safe='%')}@", url)


def _variable(masked: str) -> str:
    return f"LEXSPEC_URL_{hashlib.sha256(masked.encode()).hexdigest()[:12].upper()}"


def hold_password(url: str) -> str:
    """Return `url` with its password masked, and remember the whole for `with_password`."""
    if without_password(url.replace(" ", "_")) == url.replace(" ", "_"):
        return url
    whole = _escaped(url)
    masked = without_password(whole)
    os.environ[_variable(masked)] = whole
    return masked


def with_password(masked: str) -> str:
    return os.environ.get(_variable(masked), masked)
