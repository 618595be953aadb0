import os
import tempfile

import pytest
from hypothesis import settings

# No test downloads, reads the user's cache or writes to the user's MLflow store.
_CACHE = tempfile.TemporaryDirectory(prefix="lexspec-tests-")
os.environ.update(LEXSPEC_CACHE=_CACHE.name, LEXSPEC_OFFLINE="1")
os.environ.pop("MLFLOW_TRACKING_URI", None)
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def starter():
    from lexspec.data.starter import starter_vectors

    return starter_vectors()


@pytest.fixture(scope="session")
def wordnet():
    from lexspec.data.lexicons.named import named_lexicon

    return named_lexicon("wordnet")
