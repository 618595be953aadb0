"""The papers' own inputs at full size, as synthetic files of the real layouts.

The commands run on one thread, with a cache of their own. `--quick` takes a hundredth of the text.
"""

import json
import os
import sys
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from lexspec.data import Lexicon
from lexspec.data.base.arrays import row_blocks
from lexspec.data.base.messages import say
from lexspec.data.base.threads import limit_threads
from lexspec.data.derived.lazy import LazyVectors
from lexspec.data.downloads.catalog import cache_dir, sources
from lexspec.data.loading import load_lexicon
from lexspec.data.storage.files import file_digest
from lexspec.data.vectors import Vectors
from lexspec.pipeline.bench.inputs import blended_vectors
from lexspec.pipeline.bench.measure import BenchOptions, Measurement, run_measured
from lexspec.pipeline.jobs.composing import compose
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.saved.result import Result

_TASKS = ("similarity", "antonymy", "simplification")
_TRIALS = 3
_PINNED = {
    "google_news/word2vec-google-news-300.gz": "news.bin.gz",
    "omega/synonym.txt": "synonym.txt",
}
# Frequencies fall as 1 / rank up to the bend, and as its square after. At two billion tokens, some
# 420,000 words then occur 20 times or more, about as many as in the joint paper.
_FIRST_RANK = 3.7
_BEND = 15_000
_SENTENCE_TOKENS = 23
_TEXT_TOKENS = 750
_CORPUS_FILES = 25

# lexspec, in a process whose catalog has the synthetic files' checksums. So they are still checked.
_LEXSPEC = """
import json, os, sys
setup = json.loads(sys.argv[1])
os.environ.update(setup["environment"])
from lexspec.data.downloads.catalog import sources
from lexspec.pipeline.commands.cli import main
for file, checksum in setup["checksums"].items():
    object.__setattr__(sources()[file], "checksum", checksum)
if sys.argv[2] == "reproduce":  # stop after the plan
    from lexspec.pipeline.commands import reproduce
    plan = reproduce.plan
    reproduce.plan = lambda *arguments: sys.exit(print(*plan(*arguments)))
sys.exit(main(sys.argv[2:]))
"""


def vectors_with(words: Iterable[str], n: int) -> Vectors:
    """Return `n` blended vectors, among which `words` follow the starter's."""
    blends = blended_vectors(n)
    real = [word for row, word in enumerate(blends.words) if word != f"w{row}"]
    real = list(dict.fromkeys([*real, *(word for word in words if " " not in word)]))[:n]
    return LazyVectors(real + blends.words[len(real) :], blends.dim, blends.matrix.__getitem__)


def write_google_news(vectors: Vectors, path: Path) -> None:
    """Write gzipped word2vec binary with no line feeds. Values keep 16 bits, so that the file is
    about as small as the real one."""
    packer = zlib.compressobj(1, wbits=31, strategy=zlib.Z_HUFFMAN_ONLY)
    with path.open("wb") as file:
        file.write(packer.compress(f"{len(vectors)} {vectors.dim}\n".encode()))
        for block in row_blocks(len(vectors), 4096):
            values = vectors.matrix[block].view(np.uint32) & np.uint32(0xFFFF0000)
            rows = zip(vectors.words[block], values, strict=True)
            file.write(packer.compress(b"".join(f"{w} ".encode() + v.tobytes() for w, v in rows)))
        file.write(packer.flush())


def write_synonyms(lexicon: Lexicon, pairs: int, path: Path) -> None:
    """Write a word and its synonyms on each line. They are drawn from the synonyms of `lexicon` and
    from words that share an antonym, so they cluster and have hubs as a thesaurus's do."""
    antonyms = lexicon.antonyms.astype(np.float32)
    likely = sparse.triu(antonyms @ antonyms + 10 * lexicon.synonyms, k=1, format="coo")
    waits = np.random.default_rng(0).exponential(1 / likely.data)  # a weighted draw
    drawn = np.argsort(waits)[:pairs]
    chosen = sparse.csr_array(
        (likely.data[drawn], (likely.row[drawn], likely.col[drawn])), likely.shape
    )
    with path.open("w", encoding="utf-8") as file:
        for head, relatives in enumerate(np.split(chosen.indices, chosen.indptr[1:-1])):
            if len(relatives):
                print(*(lexicon.words[row] for row in (head, *relatives)), sep="\t", file=file)


def write_ukwac(words: Sequence[str], tokens: int, folder: Path) -> None:
    """Write `tokens` independent draws from `words` as vertical files in Latin-1."""
    lines = np.array([f"{w}\tNN\t{w}\n".encode("latin-1", "replace") for w in words], object)
    rng = np.random.default_rng(0)
    low, high = (np.log(r / (1 + r / _BEND)) for r in (_FIRST_RANK, _FIRST_RANK + len(words) - 1))
    folder.mkdir()
    for number in range(1, _CORPUS_FILES + 1):
        with (folder / f"UKWAC-{number}.xml").open("wb") as file:
            for text in row_blocks(tokens // _CORPUS_FILES, _TEXT_TOKENS):
                unbent = np.exp(rng.uniform(low, high, text.stop - text.start))
                drawn = lines[(unbent / (1 - unbent / _BEND) - _FIRST_RANK).astype(int)]
                drawn[:-1][rng.random(len(drawn) - 1) < 1 / _SENTENCE_TOKENS] += b"</s>\n<s>\n"
                start = f'<text id="ukwac:http://café.example/{text.start}">\n<s>\n'
                file.writelines([start.encode("latin-1"), b"".join(drawn), b"</s>\n</text>\n"])


def _write_inputs(options: BenchOptions) -> None:
    words, pairs, tokens = (
        (100_000, 100_000, 2_000_000) if options.quick else (3_000_000, 1_000_000, 200_000_000)
    )
    tasks = (compose([f"task={name}"], Files()).task for name in _TASKS)
    vectors = vectors_with((word for task in tasks for word in task.words()), words)
    write_google_news(vectors, options.scratch / "news.bin.gz")
    write_synonyms(load_lexicon("omega_partial"), pairs, options.scratch / "synonym.txt")
    write_ukwac(vectors.words, tokens, options.scratch / "ukwac")


def _setup(folder: Path) -> str:
    """Benchmarks that were downloaded already are found through the mirror."""
    mirror = os.environ.get("LEXSPEC_MIRROR") or cache_dir()
    environment = {
        "LEXSPEC_CACHE": str(folder / "cache"),
        "LEXSPEC_MIRROR": str(Path(mirror).expanduser().absolute()),
        "MLFLOW_TRACKING_URI": "",
    }
    checksums = {}
    for file, name in _PINNED.items():
        algorithm = sources()[file].checksum.partition(":")[0]
        checksums[file] = f"{algorithm}:{file_digest(folder / name, algorithm)}"
    return json.dumps({"environment": environment, "checksums": checksums})


def _take_stages(folder: Path) -> str:
    """Describe the jobs that ran in `folder` since the last call."""
    notes = []
    for path in sorted(folder.glob("outputs/runs/*/result.json")):
        result = Result.load(path)
        path.unlink()
        stages = ("load", "constraints", "search", "fit", "evaluate")
        times = (f"{s} {result.seconds[s]:.1f} s" for s in stages if s in result.seconds)
        notes.append(f"{result.model}, {result.counts['words']:,} words: {', '.join(times)}")
    return "; ".join(notes)


def run(options: BenchOptions) -> list[Measurement]:
    folder = options.scratch
    _write_inputs(options)
    setup = _setup(folder)
    found = []

    def measure(what: str, command: str, *, shows_output: bool = False) -> None:
        with limit_threads(1):
            usage = run_measured([sys.executable, "-c", _LEXSPEC, setup, *command.split()], folder)
        detail = usage.output.strip() if shows_output else _take_stages(folder)
        note = f"wall {usage.seconds:.1f} s, peak {usage.peak_gb:.2f} GB. {detail}".strip()
        found.append(Measurement(what=what, unit="CPU s", ours=usage.cpu_seconds, note=note))
        say(f"{what}: {usage.cpu_seconds:.1f} CPU s, {note}")

    for name, path in {
        "google_news": "news.bin.gz",
        "omega": "synonym.txt",
        "ukwac": "ukwac",
    }.items():
        measure(f"data add {name}", f"data add {name} {path}")
    for paper, flags in {"spectral": "", "joint": "--encoding latin-1"}.items():
        command = f"reproduce {paper} experiment={paper}_paper {flags}"
        measure(f"the plan of the {paper} paper", command, shows_output=True)
    for task in _TASKS:
        measure(
            f"two cells of {task}, {_TRIALS} trials each",
            f"run -m experiment=spectral_paper vectors=google_news lexicon=omega task={task} "
            f"model=hrswe3,attract_repel search.trials={_TRIALS} baseline=false",
        )
    reading = f"corpus.min_count={2 if options.quick else 20} --encoding latin-1"
    measure("counting", f"count ukwac {reading}", shows_output=True)
    measure(
        "a cell of joint GloVe, one epoch",
        "run experiment=joint_paper corpus=ukwac search=none model.lam=10000 model.epochs=1 "
        f"baseline=false task.reported=[men,google_semantic,google_syntactic] {reading}",
    )
    return found
