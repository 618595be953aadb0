"""A shipped method's defaults come from its YAML file, also for users' files and subclasses."""

from dataclasses import MISSING, dataclass, fields

import pytest

from lexspec.models.catalog import model_card, model_names
from lexspec.models.margin.base import MarginMethod
from lexspec.models.word2vec.trainer import Word2Vec


@dataclass(frozen=True, kw_only=True)
class OwnTrainer(Word2Vec):
    window: int = 2
    pull: float = 0.5


@dataclass(frozen=True, kw_only=True)
class OwnMargin(MarginMethod):
    def losses(self, lexicon):
        return []


@pytest.mark.parametrize("name", model_names())
def test_the_file_has_every_default_and_the_class_has_none(name):
    kind = model_card(name).kind
    assert {entry.name for entry in fields(kind) if entry.default is not MISSING} <= {
        "seed",
        "device",
    }
    assert kind() in [model_card(other).build({}) for other in model_names()]


def test_a_users_copy_gets_the_settings_that_it_lacks(tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "rcm.yaml").write_text(f"_target_: {model_card('rcm').target}\ndim: 7\n")
    assert model_card("rcm", tmp_path).build({}) == model_card("rcm").build({"dim": 7})


def test_users_subclasses_keep_their_defaults():
    trainer = OwnTrainer(epochs=1)
    assert (trainer.architecture, trainer.dim) == ("skip_gram", 100)
    assert (trainer.window, trainer.epochs, trainer.pull) == (2, 1, 0.5)
    assert (OwnMargin().batch_size, OwnMargin().clip) == (50, 2)
