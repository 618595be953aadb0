"""Files in version 2 of the job, the result and the map. Later releases must open them."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import lexspec
from lexspec.pipeline.jobs.saved.result import Result

STORED = Path(__file__).with_name("version2")


def test_a_map():
    mapped = lexspec.WordMap.load(STORED / "words.map")(lexspec.load_vectors(STORED / "v.txt"))
    expected = lexspec.load_vectors(STORED / "out.txt").matrix
    np.testing.assert_allclose(mapped.matrix, expected, atol=1e-5)


def test_a_job_reruns_to_its_result(cli, workdir):
    shutil.copytree(STORED, workdir, dirs_exist_ok=True)
    (score,) = cli("rerun", "config.yaml", "--json")["scores"]
    assert score["value"] == pytest.approx(Result.load(STORED / "result.json").scores[0].value)
