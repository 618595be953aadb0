"""The Python library: what `import lexspec` offers. It starts no MLflow run."""

from lexspec.data import Encoder, InputError, InputWarning, Lexicon, MissingDataError, Vectors
from lexspec.data import encoders as _encoders
from lexspec.data import loading as _loading
from lexspec.data.corpus import Cooccurrence, Corpus
from lexspec.data.formats.models.spacy_pipeline import SpacyPipeline
from lexspec.data.formats.models.static_model import StaticModel
from lexspec.data.formats.vectors import gensim_files as _gensim
from lexspec.data.formats.vectors.writing import write_vectors as _write_vectors
from lexspec.data.glossary import exporting as _exporting
from lexspec.data.glossary import rewriting as _rewriting
from lexspec.data.glossary import risks as _risks
from lexspec.data.glossary.exporting import Exported
from lexspec.data.glossary.risks import Risk
from lexspec.data.mining import draft as _draft
from lexspec.data.mining.draft import Abbreviation
from lexspec.data.neighbors import exact as _neighbors
from lexspec.data.senses import files as _sense_files
from lexspec.data.senses.vectors import Sense, SenseVectors
from lexspec.evaluation import Score
from lexspec.evaluation.texts.own_search import SearchTest
from lexspec.models import catalog as _catalog
from lexspec.models.graph import audit as _audit
from lexspec.models.graph.audit import Suspect
from lexspec.models.maps.word_map import WordMap
from lexspec.pipeline.fit.explanation import Explanation
from lexspec.pipeline.library.arguments import checked
from lexspec.pipeline.library.contract import check_method
from lexspec.pipeline.library.fitting import (
    cluster,
    explain,
    learn_senses,
    specialize,
    specialize_with_map,
    train,
)
from lexspec.pipeline.library.reindexing import changed
from lexspec.pipeline.library.scores import Scores, evaluate, results

audit = checked(_audit.audit)
audit_glossary = checked(_risks.audit_glossary)
export = checked(_exporting.export)
from_gensim = checked(_gensim.from_gensim)
load_encoder = checked(_encoders.load_encoder)
load_lexicon = checked(_loading.load_lexicon)
load_senses = checked(_sense_files.load_senses)
load_vectors = checked(_loading.load_vectors)
mine = checked(_draft.mine)
model_names = checked(_catalog.model_names)
neighbors = checked(_neighbors.neighbors)
rewriter = checked(_rewriting.rewriter)
save_senses = checked(_sense_files.save_senses)
save_vectors = checked(_write_vectors)
to_gensim = checked(_gensim.to_gensim)

__all__ = [
    "Abbreviation",
    "Cooccurrence",
    "Corpus",
    "Encoder",
    "Explanation",
    "Exported",
    "InputError",
    "InputWarning",
    "Lexicon",
    "MissingDataError",
    "Risk",
    "Score",
    "Scores",
    "SearchTest",
    "Sense",
    "SenseVectors",
    "SpacyPipeline",
    "StaticModel",
    "Suspect",
    "Vectors",
    "WordMap",
    "audit",
    "audit_glossary",
    "changed",
    "check_method",
    "cluster",
    "evaluate",
    "explain",
    "export",
    "from_gensim",
    "learn_senses",
    "load_encoder",
    "load_lexicon",
    "load_senses",
    "load_vectors",
    "mine",
    "model_names",
    "neighbors",
    "results",
    "rewriter",
    "save_senses",
    "save_vectors",
    "specialize",
    "specialize_with_map",
    "to_gensim",
    "train",
]
