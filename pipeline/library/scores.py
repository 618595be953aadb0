"""Scores: of vectors at hand, and of past runs."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lexspec.data import Encoder, InputError, Lexicon
from lexspec.data.formats.texts.reading import read_documents
from lexspec.data.loading import Paths
from lexspec.evaluation import Score
from lexspec.evaluation.protocols import AnalogyCase, Options, Scorer, UnknownPolicy
from lexspec.evaluation.task import in_context, score_all
from lexspec.evaluation.texts.own_search import SearchTest, search_test
from lexspec.models.encoders.search_baselines import BM25
from lexspec.pipeline.jobs.benchmarks import benchmarks_for
from lexspec.pipeline.library.arguments import checked
from lexspec.pipeline.runs.history import each_run, over_seeds, past_results


class Scores(list[Score]):
    """A list that also takes a benchmark's name as an index. After a search of your own
    documents, `search` has the whole `SearchTest`."""

    search: SearchTest | None = None

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return {score.benchmark: score for score in self}[key]
        return super().__getitem__(key)


@checked
def evaluate(
    vectors: Encoder,
    on: Paths | None = None,
    *,
    documents: str | Path | Sequence[str] | None = None,
    text_field: str | None = None,
    lexicon: Lexicon | None = None,
    unknown: UnknownPolicy = "skip",
    scorer: Scorer = "cosine",
    encoding: str = "utf-8",
    reference: Encoder | None = None,
    compose: bool = False,
    analogy_case: AnalogyCase = "exact",
    columns: str | Mapping[str, str] | None = None,
    config_dir: str | Path | None = None,
) -> Scores:
    """A `Score` for each benchmark.

    - `vectors`: `Vectors`, gensim's `KeyedVectors`, or anything with `encode(texts)`.
    - `on`: benchmarks, tasks, files of rated pairs, or BEIR folders; by default, `simlex`.
    - `documents`: instead, a list of texts or a path, to search with queries made from the glossary
      in `lexicon`. There is a score for each kind of query, and `reference` makes the index.
    - `text_field`: the field or column that holds the text in the files at `documents`.
    - `lexicon`: each score then says how much of its benchmark this lists.
    - `unknown`: skip a pair with an unknown word, or give that word the mean vector.
    - `scorer`: how HyperLex reads entailment from two vectors.
    - `encoding` and `columns`: of your own files, as in `word=A,word=B,score=C`.
    - `reference`: the input vectors, which `strangers` and `kept_neighbors` compare with.
    - `compose`: give a phrase without a vector the mean of its words'.
    - `analogy_case`: `ignore` takes an answer in any case, as gensim does.
    - `config_dir`: a folder with tasks of your own.
    """
    if text_field and not isinstance(documents, str | Path):
        raise InputError("evaluate: `text_field` needs a path as `documents`")
    if documents is not None:
        if lexicon is None or on is not None:
            raise InputError(
                "evaluate: `documents` needs a glossary as `lexicon`, and takes no `on`"
            )
        if isinstance(documents, str | Path):
            documents = read_documents(documents, encoding, text_field=text_field).texts
        before, after = (vectors, None) if reference is None else (reference, vectors)
        test = search_test(before, after, lexicon, documents, BM25())
        scores = Scores(test.scores("input" if after is None else "old_index"))
        scores.search = test
        return scores
    on = "simlex" if on is None else on
    benchmarks = benchmarks_for(
        [on] if isinstance(on, str | Path) else on,
        encoding,
        config_dir=str(config_dir) if config_dir else None,
        columns=columns,
    )
    options = Options(unknown=unknown, scorer=scorer, compose=compose, analogy_case=analogy_case)
    return Scores(score_all(benchmarks, vectors, lexicon, in_context(options, reference, lexicon)))


@checked
def results(sweep: str | None = None, *, each: bool = False, folder: str | Path = "outputs") -> Any:
    """Past runs as a pandas DataFrame: a row for each job and benchmark, with the mean and the
    standard deviation over seeds.

    - `sweep`: a sweep's tag, or `last`; by default, every run.
    - `each`: a row for each run instead, with its seed, its interval and its id.
    - `folder`: where the command line wrote them.
    """
    import pandas

    found = past_results(sweep, Path(folder))
    return pandas.DataFrame(each_run(found) if each else over_seeds(found))
