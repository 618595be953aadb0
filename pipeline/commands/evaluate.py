"""`lexspec evaluate`: score vectors or encoders side by side."""

from argparse import Namespace
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from lexspec.data import Encoder, Lexicon
from lexspec.data.base.errors import UsageError
from lexspec.data.base.messages import say
from lexspec.data.encoders import encoder_kind, load_encoder
from lexspec.data.loading import load_lexicon
from lexspec.data.senses.files import holds_senses, load_senses
from lexspec.data.senses.vectors import SenseVectors
from lexspec.data.words.vocabulary import AnySpelling
from lexspec.evaluation import Score
from lexspec.evaluation.protocols import Benchmark, Options
from lexspec.evaluation.senses.in_context import PairsInContext
from lexspec.evaluation.task import in_context, score_all, takes_texts
from lexspec.evaluation.texts.own_search import SearchTest, search_test
from lexspec.models.encoders.search_baselines import BM25
from lexspec.pipeline.commands.arguments import plain_arguments, texts_of, vectors_of
from lexspec.pipeline.commands.terminal import print_json
from lexspec.pipeline.jobs.benchmarks import benchmarks_for
from lexspec.pipeline.render.own_search import method_lines, search_tables
from lexspec.pipeline.render.scores import side_by_side

# The flags that only benchmarks use, with their defaults.
_FOR_BENCHMARKS = {"unknown": "skip", "scorer": "cosine", "analogy_case": "exact"} | dict.fromkeys(
    ("on", "compose", "limit", "trust_pickle", "config_dir")
)


@dataclass(frozen=True)
class _Entrant:
    options: Namespace
    source: str
    keep: Collection[str] | None

    @cached_property
    def _table(self) -> Encoder:
        return vectors_of(self.options, self.source, self.keep)

    @cached_property
    def _encoder(self) -> Encoder:
        return load_encoder(self.source)

    @cached_property
    def _senses(self) -> SenseVectors:
        return load_senses(self.source)

    def as_seen_by(self, benchmark: Benchmark) -> Encoder:
        """A static model takes pairs and texts through its tokenizer, and is otherwise a table."""
        if holds_senses(self.source):
            if self.options.limit:
                raise UsageError(f"--limit counts word vectors, and {self.source} holds senses")
            return self._senses if isinstance(benchmark, PairsInContext) else self._senses.mixed
        kind = encoder_kind(self.source)
        if kind == "transformer" and self.options.limit:
            raise UsageError(f"--limit counts word vectors, and {self.source} is a transformer")
        tokenized = (takes_texts(benchmark) or benchmark.pairs) and not self.options.limit
        if kind == "transformer" or (
            tokenized and encoder_kind(self.source, whole=True) != "words"
        ):
            return self._encoder
        return self._table


def main(options: Namespace) -> None:
    if options.documents:
        _search_documents(options)
        return
    if options.text_field:
        raise UsageError("--text-field describes --documents, and none is given")
    sources = plain_arguments(options, 1, None, "one VECTORS or more")
    rated_columns = options.columns if "score=" in (options.columns or "") else None
    benchmarks = benchmarks_for(
        options.on or ["simlex"],
        options.encoding,
        config_dir=options.config_dir,
        columns=rated_columns,
    )
    lexicon = _lexicon(options, None if rated_columns else options.columns)
    for read in (*benchmarks, lexicon):
        if reading := getattr(read, "reading", ""):
            say(reading)
    settings = Options(
        unknown=options.unknown,
        scorer=options.scorer,
        analogy_case=options.analogy_case,
        compose=options.compose,
    )
    keep = _needed_words(benchmarks, settings)
    first = _Entrant(options, sources[0], keep)
    scores = []
    for position, source in enumerate(sources):
        entrant = _Entrant(options, source, keep) if position else first
        found: list[Score] = []
        for benchmark in benchmarks:
            reference = first.as_seen_by(benchmark) if len(sources) > 1 else None
            context = in_context(settings, reference, lexicon)
            found += score_all([benchmark], entrant.as_seen_by(benchmark), lexicon, context)
        scores.append(found)
    _show(sources, scores, options.json)


def _search_documents(options: Namespace) -> None:
    sources = plain_arguments(options, 1, 2, "BASE, or BASE TAUGHT, with --documents")
    for name, default in _FOR_BENCHMARKS.items():
        if (getattr(options, name) or None) != default:
            raise UsageError(f"--{name.replace('_', '-')} is for benchmarks, not for --documents")
    lexicon = _lexicon(options, options.columns)
    if lexicon is None:
        raise UsageError("--documents makes its queries from a glossary: give --synonyms FILE")
    if lexicon.reading:
        say(lexicon.reading)
    texts = texts_of(options, options.documents)
    before, *taught = map(load_encoder, sources)
    test = search_test(before, next(iter(taught), None), lexicon, texts, BM25())
    if options.json:
        print_json([_system_json(test, system, sources) for system in test.values])
        return
    tables = search_tables(test).items()
    print("\n\n".join(f"{title}\n\n{table.terminal()}" for title, table in tables))


def _system_json(test: SearchTest, system: str, sources: Sequence[str]) -> dict[str, object]:
    models = {"input": sources[0], "old_index": sources[-1], "new_index": sources[-1]}
    scores = test.scores(system)
    document: dict[str, object] = {
        "vectors": models.get(system),
        "system": system,
        "scores": [score.to_dict() for score in scores],
    }
    if system == "input":
        lists = {"worst": test.worst(), "unhelped": test.unhelped()}
        return document | {"method": method_lines(test), **lists}
    return document | {"against_first": _gaps(scores, test.scores("input"))}


def _gaps(scores: Sequence[Score], first: Sequence[Score]) -> dict[str, object]:
    gaps = {a.benchmark: a.minus(b) for a, b in zip(scores, first, strict=True)}
    return {name: gap and vars(gap) for name, gap in gaps.items()}


def _lexicon(options: Namespace, columns: str | None) -> Lexicon | None:
    files = {name: getattr(options, name) for name in ("synonyms", "antonyms", "relations")}
    if not any(files.values()) and (options.layout or columns):
        raise UsageError(
            "--layout and --columns describe a lexicon file; for rated pairs, give "
            "--columns word=A,word=B,score=C"
        )
    if not options.lexicon and not any(files.values()):
        return None
    return load_lexicon(
        options.lexicon, **files, encoding=options.encoding, layout=options.layout, columns=columns
    )


def _needed_words(benchmarks: Sequence[Benchmark], options: Options) -> Collection[str] | None:
    """Of millions of vectors, rated pairs need only their own."""
    of_pairs = all(benchmark.pairs and not takes_texts(benchmark) for benchmark in benchmarks)
    if options.unknown != "skip" or options.compose or not of_pairs:
        return None
    return AnySpelling(word for benchmark in benchmarks for word in benchmark.words)


def _show(sources: Sequence[str], scores: Sequence[Sequence[Score]], as_json: bool) -> None:
    if not as_json:
        print(side_by_side(sources, scores, "vectors").terminal())
        return
    documents: list[dict[str, object]] = []
    for source, found in zip(sources, scores, strict=True):
        documents.append({"vectors": source, "scores": [score.to_dict() for score in found]})
        if found is not scores[0]:
            documents[-1]["against_first"] = _gaps(found, scores[0])
    print_json(documents if len(documents) > 1 else documents[0])
