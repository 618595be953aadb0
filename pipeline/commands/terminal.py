"""Results on standard output. Messages go to standard error, through `data/base/messages.py`."""

import json
from collections.abc import Mapping
from typing import Any


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=2, allow_nan=False))


def announce(summary: Mapping[str, Any], as_json: bool) -> None:
    """Print the `summary` of what was written, `as_json` or as a line."""
    if as_json:
        print_json(summary)
        return
    sizes = [f"{summary[name]:,} {name}" for name in ("words", "dimensions") if name in summary]
    if "senses" in summary:
        sizes[0] = f"{summary['senses']:,} senses of {sizes[0]}"
    print(f"wrote {summary['output']}" + (f": {', '.join(sizes)}" if sizes else ""))
