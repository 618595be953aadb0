"""One self-contained HTML page: no script, and nothing loaded from elsewhere."""

import base64
import html
import io
from collections.abc import Iterable

from matplotlib.figure import Figure

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2430; max-width: 84rem; margin: 2rem auto;
  padding: 0 1rem; background: #fff; }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #d8dde4; }
table { border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.25rem 0.7rem; text-align: left; border-bottom: 1px solid #e7eaef; }
th { border-bottom: 2px solid #8d97a5; }
.number { text-align: right; white-space: nowrap; }
.scroll { overflow-x: auto; }
.note { color: #566070; font-size: 0.85rem; white-space: pre-line; }
img { max-width: 100%; }
"""


def image_bytes(figure: Figure, kind: str) -> bytes:
    out = io.BytesIO()
    # Without a date, the same scores give the same file.
    figure.savefig(
        out, format=kind, dpi=110, metadata={"CreationDate": None} if kind == "pdf" else None
    )
    return out.getvalue()


def heading(text: str) -> str:
    return f"<h2>{html.escape(text)}</h2>"


def picture(png: bytes, caption: str) -> str:
    source, text = base64.b64encode(png).decode(), html.escape(caption)
    return f'<img src="data:image/png;base64,{source}" alt="{text}"><p class="note">{text}</p>'


def page(title: str, parts: Iterable[str]) -> str:
    title, body = html.escape(title), "\n".join(parts)
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}</style></head>\n"
        f"<body><h1>{title}</h1>\n{body}\n</body></html>\n"
    )
