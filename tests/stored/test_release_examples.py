"""Every command, flag, key and import that the manual of release 0.1 showed."""

import shutil
from pathlib import Path

import pytest

import lexspec.models
from lexspec.conf import CONF_DIR
from lexspec.models import catalog
from lexspec.pipeline.commands.parser import parsers
from lexspec.pipeline.jobs import composing
from lexspec.pipeline.jobs.composing import compose
from lexspec.pipeline.jobs.groups import Files
from lexspec.pipeline.jobs.job import key_of

from support import blocks, check_long_examples, run_commands

EXAMPLES = Path(__file__).with_name("examples_0.1.md")
METHOD = Path(__file__).with_name("method_0.1.md")

READING = "--limit --encoding --trust-pickle"
LEXICON = "--synonyms --antonyms --relations"
INPUTS = f"--vectors --corpus {LEXICON} {READING}"
FLAGS = {
    "run": f"-m --multirun {INPUTS} -o --output --format --json",
    "specialize": f"-o --format {LEXICON} {READING} --report --on --save-map --json",
    "train": f"-o --format {LEXICON} --encoding --json",
    "evaluate": f"--on --lexicon {LEXICON} --unknown --scorer {READING} --json",
    "neighbors": f"--word -k --top -o --solr --min-cosine {READING} --json",
    "explain": f"{INPUTS} --json",
    "audit": f"{INPUTS} -k --top -o --json",
    "apply": f"-o --format {READING} --json",
    "count": "--encoding --json",
    "tune": "--corpus --json",
    "reproduce": f"{INPUTS} -o --json",
    "bench": "--corpus --glove --retrofit --quick --json",
    "data": "-o --json",
    "ui": "--port",
}
KEYS = [
    "lexicon=extended lexicon.flat=true vocabulary=all task.unknown=mean model.space.a.high=2",
    "lexicon.language=fra seed=1 threads=1 device=cpu disjoint=true tuned_for=none baseline=false",
    "warm_up=true timed_fits=2 neighbors=[big] mlflow_experiment=other experiment=disjoint",
    "model=diffusion_gentle model.discount=2 model.alpha=0.5 model.map_gain=1",
    "model=post_specialize model.base=retrofit model.base_settings.sweeps=2",
    "model=joint_glove model.lam=1 model.relation=antonym model.relations.synonym=1",
    "model=joint_glove model.strength_power=0 model.pairs=cooccurring",
    "model=joint_glove model.accumulators=coordinate",
    "experiment=joint_paper corpus.prose=false corpus.share=0.5 corpus.memory_mb=9 corpus.shards=2",
    "model=skip_gram model.workers=2 search=random search.trials=2 search.storage=sqlite:///s.db",
]


def test_the_examples(cli, small_starter):
    run_commands(EXAMPLES, cli)
    for code in blocks(EXAMPLES, "python"):
        exec(code, {})
    assert check_long_examples(EXAMPLES) > 12


def test_the_flags():
    for name, flags in FLAGS.items():
        assert set(flags.split()) <= set(parsers()[1][name]._option_string_actions)


@pytest.mark.parametrize("keys", KEYS)
def test_the_keys(keys):
    job = compose(keys.split(), Files())
    assert [*map(key_of, job.overrides)] == [*map(key_of, keys.split())]


def test_a_method_inside_the_package(cli, workdir, monkeypatch):
    conf = shutil.copytree(CONF_DIR, workdir / "conf")
    (workdir / "nudge.py").write_text(*blocks(METHOD, "python"))
    (conf / "model" / "nudge.yaml").write_text(*blocks(METHOD, "yaml"))
    monkeypatch.setattr(lexspec.models, "__path__", [*lexspec.models.__path__, str(workdir)])
    monkeypatch.setattr(catalog, "MODEL_DIR", conf / "model")
    monkeypatch.setattr(composing, "CONF_DIR", conf)
    run_commands(METHOD, cli)
    assert cli("run", "model=nudge", "--json")["scores"][0]["value"] > 47
