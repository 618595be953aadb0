"""How well `lexspec mine` finds the abbreviations that Ab3P's abstracts define."""

from collections.abc import Iterable, Sequence

from lexspec.data.mining.definitions import find_definitions
from lexspec.data.mining.draft import mine
from lexspec.evaluation.statistics import interval, measure
from lexspec.evaluation.texts.abbreviations import Pairs, read_ab3p, shares_within
from lexspec.pipeline.render.table import Cell, Table
from lexspec.pipeline.reproduce.cells import Cells, published
from lexspec.pipeline.reproduce.exhibit import Exhibit

_HEADERS = ("pairs of", "split", "abstracts", "marked", "found", "precision", "recall")


def mining(_: Cells) -> Exhibit:
    """Score the definitions of each abstract, and the draft of all test abstracts together."""
    splits = read_ab3p()
    rows: list[list[Cell]] = []
    for split, abstracts in splits.items():
        found = [{(d.short, d.long) for d in find_definitions(a.text)} for a in abstracts]
        marked = [abstract.pairs for abstract in abstracts]
        rows.append(["each abstract", split, len(abstracts), *_scores(found, marked)])

    tests = splits["test"]
    drafted = _lowered((row.synonym, row.term) for row in mine([a.text for a in tests]))
    all_marked = _lowered(pair for abstract in tests for pair in abstract.pairs)
    rows.append(["the draft", "test", len(tests), *_scores([drafted], [all_marked])])

    paper = published("ab3p")
    count = sum(map(len, splits.values()))
    rows.append(
        ["Ab3P, as published", "both", count, None, None, paper["precision"], paper["recall"]]
    )
    caption = (
        "In percent, with 95% intervals from resampling the abstracts. A pair is right if its "
        "short and long form are exactly the marked ones, and counts once in an abstract. The "
        "draft is made from all test abstracts at once and compared without case; it has one row "
        "for a meaning, so the other marked spellings count as missed. Every fifth abstract is for "
        f"development. Data and published scores: {paper['paper']}."
    )
    return Exhibit("Mined abbreviations on `ab3p`", Table(_HEADERS, rows, caption))


def _lowered(pairs: Iterable[tuple[str, str]]) -> Pairs:
    return {(short.lower(), long.lower()) for short, long in pairs}


def _scores(found: Sequence[Pairs], marked: Sequence[Pairs]) -> list[Cell]:
    cells: list[Cell] = [sum(map(len, marked)), sum(map(len, found))]
    for outcomes in (shares_within(found, marked), shares_within(marked, found)):
        value = measure("share", outcomes) or 0.0
        low, high = interval("share", value, outcomes)
        cells.append(f"{value:.1f} [{low:.1f}, {high:.1f}]" if len(found) > 1 else value)
    return cells
