"""Extreme values, memory limits and the cache of compiled kernels."""

import os
import subprocess
import sys

import numpy as np
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspec
from lexspec.data import InputError, Lexicon, Vectors, unit_rows
from lexspec.data.base import memory
from lexspec.data.base.arrays import row_lengths
from lexspec.data.base.memory import require_memory
from lexspec.data.neighbors.exact import neighbors
from lexspec.evaluation.benchmarks import named_benchmark
from lexspec.evaluation.words.rated import pair_scores
from lexspec.models.base.imitation import specialize_and_map
from lexspec.models.catalog import model_card, model_names

from support import random_lexicon, random_vectors

QUICK = {"epochs": 2, "most_steps": 10, "width": 16}
SPECIALIZERS = [name for name in model_names() if model_card(name).input_kind == "vectors"]
LARGE, SMALL = 2.0**66, 2.0**-83  # about 1e20 and 1e-25; scaling by these changes no digit


def extreme(vectors):
    scales = np.resize([LARGE, SMALL, 1], (len(vectors), 1))
    return Vectors(vectors.words, vectors.matrix * scales)


@given(st.lists(st.integers(-44, 37), min_size=1, max_size=9))
def test_lengths_and_directions_at_any_scale(exponents):
    values = np.random.default_rng(0).uniform(1, 30, (len(exponents), 5))
    matrix = (values * 10.0 ** np.array(exponents)[:, None]).astype(np.float32)
    lengths = np.linalg.norm(matrix.astype(np.float64), axis=1)
    directions = matrix / lengths[:, None]
    np.testing.assert_allclose(row_lengths(matrix), lengths, rtol=1e-6)
    np.testing.assert_allclose(unit_rows(matrix, out=matrix), directions, rtol=1e-6)


@pytest.mark.parametrize("name", SPECIALIZERS)
def test_extreme_lengths_change_nothing_and_an_unlisted_zero_stays_zero(name):
    vectors = random_vectors()
    vectors.matrix[-1] = 0
    lexicon = random_lexicon(vectors.words[:40], synonym=40, antonym=15, hypernym=10)
    quick = {key: value for key, value in QUICK.items() if key in model_card(name).defaults}
    plain, scaled = (
        lexspec.specialize(given, lexicon, name, **quick) for given in (vectors, extreme(vectors))
    )
    np.testing.assert_allclose(unit_rows(scaled.matrix), unit_rows(plain.matrix), atol=2e-3)
    assert not plain.matrix[-1].any()


def test_the_map_and_neighbors_at_extreme_lengths():
    vectors = random_vectors()
    lexicon = random_lexicon(vectors.words[:40])
    plain, scaled = (
        specialize_and_map(model_card("retrofit").build({}), given, lexicon)[1](given).matrix
        for given in (vectors, extreme(vectors))
    )
    np.testing.assert_allclose(scaled, plain, atol=1e-5)
    for word in vectors.words[:3]:
        expected = dict(neighbors(vectors, word))
        assert dict(neighbors(extreme(vectors), word)) == pytest.approx(expected, abs=1e-5)


def test_scores_at_extreme_lengths(starter):
    vectors = starter.restrict(named_benchmark("simlex").words)
    plain, scaled = (lexspec.evaluate(given)[0].value for given in (vectors, extreme(vectors)))
    assert scaled == pytest.approx(plain, abs=0.01)


@pytest.mark.parametrize("scorer", ["lear", "hypervec"])
@pytest.mark.parametrize("scale", [LARGE, SMALL])
def test_scores_that_compare_lengths(scorer, scale):
    left, right = np.split(random_vectors().matrix, 2)
    found = pair_scores(left * np.float32(scale), right * np.float32(scale), scorer)
    np.testing.assert_allclose(found, pair_scores(left, right, scorer), atol=1e-5)


@pytest.mark.parametrize("name", ["out.txt", "out.bin"])
def test_extreme_values_read_back(name, tmp_path):
    vectors = extreme(random_vectors())
    lexspec.save_vectors(vectors, tmp_path / name)
    np.testing.assert_array_equal(lexspec.load_vectors(tmp_path / name).matrix, vectors.matrix)


def test_a_listed_zero_still_gets_a_vector():
    vectors = random_vectors()
    vectors.matrix[0] = 0
    result = lexspec.specialize(vectors, Lexicon.from_pairs(synonym=[("w0", "w1")]), "hrswe3")
    assert result["w0"] @ result["w1"] > 0


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_AS"), reason="needs Linux")
def test_the_address_space_limit_counts():
    process = psutil.Process()
    earlier = process.rlimit(psutil.RLIMIT_AS)
    process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + 200_000_000, earlier[1]))
    try:
        require_memory(1e8, "work", "")
        with pytest.raises(InputError, match=r"0\.3 GB, and 0\.2 GB is free.*ulimit"):
            require_memory(3e8, "work", "")
    finally:
        process.rlimit(psutil.RLIMIT_AS, earlier)


@pytest.mark.parametrize(
    "files",
    [
        {
            "own": "0::/job/step",
            "job/step/memory.max": "max",
            "job/memory.max": "500000000",
            "job/memory.current": "400000000",
            "job/memory.stat": "anon 300000000\ninactive_file 100000000",
        },
        {
            "own": "5:cpu:/other\n4:memory:/docker/not-visible",
            "memory/memory.limit_in_bytes": "500000000",
            "memory/memory.usage_in_bytes": "400000000",
            "memory/memory.stat": "total_active_file 100000000",
        },
    ],
)
def test_a_containers_limit_counts(files, tmp_path, monkeypatch):
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content + "\n")
    monkeypatch.setattr(memory, "CGROUP_ROOT", tmp_path)
    monkeypatch.setattr(memory, "OWN_CGROUPS", tmp_path / "own")
    require_memory(1.9e8, "work", "")
    with pytest.raises(InputError, match=r"0\.2 GB is free.*cgroup"):
        require_memory(2.1e8, "work", "")


KERNEL = """
from helper import STEP, inner
from lexspec.data.base.compiled import kernel

@kernel
def outer():
    return inner() + STEP
"""
HELPER = """
from lexspec.data.base.compiled import inlined
from settings import STEP

@inlined
def inner():
    return {}
"""
# Each round imports the modules anew, as another process would.
ROUNDS = f"""
import importlib, pathlib, sys

def run(inner, step):
    pathlib.Path("helper.py").write_text({HELPER!r}.format(inner))
    pathlib.Path("settings.py").write_text(f"STEP = {{step}}")
    importlib.invalidate_caches()
    outer = importlib.import_module("kernels").outer
    print(outer(), len(outer.stats.cache_hits))
    for name in ("kernels", "helper", "settings"):
        del sys.modules[name]

run(1, 10), run(1, 10), run(2, 10), run(2, 20)
for index in pathlib.Path().glob("__pycache__/*.nbi"):
    index.write_bytes(b"damaged")
run(2, 20), run(2, 20)
"""


@pytest.mark.parametrize("writable", [True, False])
def test_the_kernel_cache_follows_helpers_and_is_optional(tmp_path, writable):
    (tmp_path / "kernels.py").write_text(KERNEL)
    environment = {k: v for k, v in os.environ.items() if k != "NUMBA_CACHE_DIR"}
    if not writable:  # files in the place of folders stop even root
        (tmp_path / "__pycache__").touch()
        environment |= dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path / "__pycache__"))
    command = [sys.executable, "-B", "-c", ROUNDS]
    printed = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()
    assert printed[::2] == ["11", "11", "12", "22", "22", "22"]
    assert "".join(printed[1::2]) == ("010001" if writable else "000000")
