"""The tests of the papers' claims. The claims themselves are data, in `conf/reference`.

A test takes a page's results by row, the titles of its benchmarks, and the arguments that the claim
gives it. It returns a verdict and the evidence.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from lexspec.evaluation import Score
from lexspec.evaluation.statistics import Difference
from lexspec.pipeline.jobs.saved.result import Result
from lexspec.pipeline.render.scores import difference_text
from lexspec.pipeline.reproduce.cells import published

Rows: TypeAlias = Mapping[Any, Result]
Titles: TypeAlias = Mapping[str, str]  # of benchmarks, by their names
Compare: TypeAlias = Mapping[Any, Sequence[Any]]  # each row, with the rows that it is compared to
Judged: TypeAlias = tuple[str, str]  # a verdict and its evidence
Test: TypeAlias = Callable[..., Judged]

NOT_TESTED = "not tested"
UNDECIDED = "stand-in cannot decide"


@dataclass(frozen=True)
class Finding:
    """A claim with its verdict. `section` is the paper's, and is empty for a claim of our own."""

    claim: str
    verdict: str
    evidence: str
    section: str = ""
    test: str = ""

    @classmethod
    def from_gaps(cls, claim: str, found: Mapping[str, Difference | None]) -> "Finding":
        """Judge our own `claim` that each difference in `found` is positive."""
        return cls(claim, *by_intervals(found))


def gaps(first: Result, second: Result, titles: Titles) -> dict[str, Difference | None]:
    """Return the first's score less the second's on each benchmark, by the benchmark's title."""
    return {title: first.score(name).minus(second.score(name)) for name, title in titles.items()}


def verdict_of(supporting: Sequence[bool], opposing: bool) -> str:
    """Return the verdict, given which comparisons support a claim and whether any opposes it."""
    if opposing:
        return "mixed" if any(supporting) else "failed"
    return "not shown" if not any(supporting) else "held" if all(supporting) else "held in part"


def by_values(checks: Sequence[bool]) -> str:
    """Return the verdict for comparisons of plain values, which each support or oppose a claim."""
    return verdict_of(checks, not all(checks))


def by_intervals(found: Mapping[str, Difference | None], margin: float = 0) -> Judged:
    """Judge that each difference is above `-margin`. Only an interval on one side of it counts."""
    above = [gap is not None and gap.interval[0] > -margin for gap in found.values()]
    below = any(gap.interval[1] < -margin for gap in found.values() if gap)
    evidence = "; ".join(f"{name} {difference_text(gap)}" for name, gap in found.items())
    return verdict_of(above, below), evidence


def _pairs(rows: Rows, titles: Titles, compare: Compare) -> Iterator[tuple[str, Score, Score]]:
    """Yield a label and two scores for each comparison."""
    pairs = [(first, second) for first, seconds in compare.items() for second in seconds]
    for first, second in pairs:
        prefix = f"{first} less {second}, ".replace("_", " ") if len(pairs) > 1 else ""
        for name, title in titles.items():
            yield prefix + title, rows[first].score(name), rows[second].score(name)


def _value_gaps(rows: Rows, titles: Titles, compare: Compare) -> dict[str, float]:
    """Return each comparison's difference, unless one of its two scores has no value."""
    return {
        label: first.value - second.value
        for label, first, second in _pairs(rows, titles, compare)
        if first.value is not None and second.value is not None
    }


def higher(rows: Rows, titles: Titles, compare: Compare, margin: float = 0) -> Judged:
    """Test that each row is above its rivals, or less than `margin` points below them."""
    return by_intervals({n: a.minus(b) for n, a, b in _pairs(rows, titles, compare)}, margin)


def not_lower(rows: Rows, titles: Titles, compare: Compare) -> Judged:
    """Test that no interval puts a row below its rival."""
    found = {name: a.minus(b) for name, a, b in _pairs(rows, titles, compare)}
    if lower := {name: gap for name, gap in found.items() if gap and gap.interval[1] < 0}:
        return by_intervals(lower)
    known = [gap is not None for gap in found.values()]
    return verdict_of(known, opposing=False), f"none of {sum(known)} intervals is below 0"


def significant(rows: Rows, titles: Titles, compare: Compare) -> Judged:
    """Test that each row is above its rivals by our reading of the joint paper's tests."""
    found = _value_gaps(rows, titles, compare)
    differs = {name: a.differs_from(b) for name, a, b in _pairs(rows, titles, compare)}
    above = [differs[name] and gap > 0 for name, gap in found.items()]
    below = [differs[name] and gap < 0 for name, gap in found.items()]
    evidence = f"of {len(found)} differences, {sum(above)} are significant gains"
    return verdict_of(above, any(below)), f"{evidence} and {sum(below)} significant losses"


def any_significant(rows: Rows, titles: Titles, than: str) -> Judged:
    """Test that at least one row is significantly above the row `than`."""
    verdict, evidence = significant(rows, titles, {row: [than] for row in rows if row != than})
    return "held" if verdict in ("held in part", "mixed") else verdict, evidence


def close(rows: Rows, titles: Titles, compare: Compare, points: float) -> Judged:
    """Test that each row's value is within `points` of its rivals'."""
    found = _value_gaps(rows, titles, compare)
    widest = sorted(found, key=lambda name: -abs(found[name]))[:3]
    evidence = "; ".join(f"{name} {found[name]:+.1f}" for name in widest)
    verdict = by_values([abs(gap) <= points for gap in found.values()])
    return verdict, evidence if len(found) == len(widest) else f"the widest gaps: {evidence}"


def mostly_higher(rows: Rows, titles: Titles, compare: Compare) -> Judged:
    """Test that most of the rows have the higher value on most of the benchmarks."""
    each = [_value_gaps(rows, titles, {row: rivals}).values() for row, rivals in compare.items()]
    count = sum(2 * sum(gap > 0 for gap in found) > len(found) for found in each)
    evidence = f"{count} of {len(each)} are higher on most of the {len(titles)} benchmarks"
    return by_values([2 * count > len(each)]), evidence


def _winners(rows: Rows, titles: Titles) -> dict[str, Any]:
    """Return the row with the highest value on each benchmark, by the benchmark's title."""
    return {
        title: max(rows, key=lambda row: rows[row].score(name).value or 0.0)
        for name, title in titles.items()
        if any(result.score(name).value is not None for result in rows.values())
    }


def best(rows: Rows, titles: Titles, row: str, without: Sequence[str] = ()) -> Judged:
    """Test that `row` has the highest value on each benchmark. Rows in `without` do not count."""
    winners = _winners({name: rows[name] for name in rows if name not in without}, titles)
    evidence = "; ".join(f"{title}: {winner}" for title, winner in winners.items())
    verdict = by_values([winner == row for winner in winners.values()])
    return verdict, f"the best on {evidence}".replace("_", " ")


def best_most_often(rows: Rows, titles: Titles, row: str) -> Judged:
    """Test that `row` has the highest value on more benchmarks than any other row."""
    wins = Counter(_winners(rows, titles).values())
    evidence = ", ".join(f"{winner} {count}" for winner, count in wins.most_common())
    is_first = all(wins[row] > wins[other] for other in rows if other != row)
    return by_values([is_first]), f"benchmarks won: {evidence}".replace("_", " ")


def faster(rows: Rows, _: Titles, row: str, than: str, times: float) -> Judged:
    """Test that `row` fits `times` as fast. The range of the fits stands in for an interval."""
    fast, slow = rows[row].seconds, rows[than].seconds
    low = slow["fastest_fit"] / fast["slowest_fit"]
    high = slow["slowest_fit"] / fast["fastest_fit"]
    evidence = (
        f"{slow['fit'] / fast['fit']:.1f} times as fast, [{low:.1f}, {high:.1f}] over the "
        "repeated fits; both programs are lexspec's"
    )
    return verdict_of([low >= times], high < times), evidence


_TESTS: tuple[Test, ...] = (
    *(higher, not_lower, significant, any_significant, close, mostly_higher),
    *(best, best_most_often, faster),
)


def _lacking(need: str | None, rows: Rows) -> str | None:
    """Say why the data of `rows` cannot decide a claim with that `need`, or else return None."""
    lexicons = {result.lexicon for result in rows.values()}
    if need == "omega" and lexicons != {"omega"}:
        return "It needs the whole of Ω"
    if need == "omega_antonyms" and lexicons - {"omega", "omega_partial"}:
        return "It needs Ω's antonyms"
    tokens = max(result.counts.get("tokens", 0) for result in rows.values())
    # A tenth of ukWaC is the smallest corpus that the paper itself uses.
    if need == "large_corpus" and tokens < published("joint")["tokens"] / 10:
        return "The corpus is too small"
    return None


def judge(page: str, rows: Rows, titles: Titles, own_tests: Sequence[Test] = ()) -> list[Finding]:
    """Test the claims that the paper's file lists under `page`, which may have `own_tests`."""
    tests = {test.__name__: test for test in (*_TESTS, *own_tests)}
    findings = []
    for entry in published(page.partition("_")[0])["claims"][page]:
        if "untested" in entry:
            verdict, evidence, described = NOT_TESTED, entry["untested"], ""
        else:
            arguments = dict(entry["test"])
            test = tests[arguments.pop("kind")]
            chosen = {name: titles[name] for name in arguments.pop("benchmarks", titles)}
            verdict, evidence = test(rows, chosen, **arguments)
            described = json.dumps(entry["test"]).replace('"', "")
        if reason := _lacking(entry.get("needs"), rows):
            evidence = f"{reason}. On the stand-in: {verdict} ({evidence})"
            verdict = UNDECIDED
        findings.append(Finding(entry["claim"], verdict, evidence, entry["section"], described))
    return findings
