"""`lexspec evaluate`: score sets of vectors side by side."""

from argparse import Namespace

from lexspec.data.loading import load_lexicon
from lexspec.evaluation.analogy import Analogies
from lexspec.evaluation.lookup import spellings
from lexspec.evaluation.protocols import Options
from lexspec.evaluation.task import score_all
from lexspec.pipeline.api import benchmarks_for
from lexspec.pipeline.commands.arguments import plain_arguments, vectors_of
from lexspec.pipeline.render.scores import side_by_side
from lexspec.pipeline.terminal import print_json


def main(options: Namespace) -> None:
    sources = plain_arguments(options, 1, None, "one VECTORS or more")
    benchmarks = benchmarks_for(options.on or ["simlex"], options.encoding)
    files = {name: getattr(options, name) for name in ("synonyms", "antonyms", "relations")}
    lexicon = None
    if options.lexicon or any(files.values()):
        lexicon = load_lexicon(options.lexicon, **files, encoding=options.encoding)
    keep = None
    if options.unknown == "skip" and not any(isinstance(b, Analogies) for b in benchmarks):
        keep = {
            form for benchmark in benchmarks for word in benchmark.words for form in spellings(word)
        }
    settings = Options(unknown=options.unknown, scorer=options.scorer)
    scores = [
        score_all(benchmarks, vectors_of(options, source, keep), lexicon, settings)
        for source in sources
    ]
    if not options.json:
        print(side_by_side(sources, scores, "vectors").terminal())
        return
    documents: list[dict[str, object]] = []
    for source, found in zip(sources, scores, strict=True):
        documents.append({"vectors": source, "scores": [score.to_dict() for score in found]})
        if found is not scores[0]:
            gaps = {a.benchmark: a.minus(b) for a, b in zip(found, scores[0], strict=True)}
            documents[-1]["against_first"] = {name: gap and vars(gap) for name, gap in gaps.items()}
    print_json(documents if len(documents) > 1 else documents[0])
