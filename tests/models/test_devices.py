"""One contract for both devices. Without a GPU, `cuda` runs its own code on CPU tensors."""

import numpy as np
import pytest
import torch

import lexspec
from lexspec.data import InputError, Vectors, unit_rows
from lexspec.data.base import devices
from lexspec.data.base.settings import field_names
from lexspec.data.neighbors.exact import exact_search
from lexspec.models.catalog import load_model, model_card, model_names
from lexspec.models.kernels import backend
from lexspec.models.maps import moves, word_map

from support import cosines, random_lexicon, random_vectors

ON_A_DEVICE = [
    name
    for name in model_names()
    if model_card(name).input_kind == "vectors" and "device" in field_names(load_model(name))
]


@pytest.fixture(autouse=True)
def gpu(monkeypatch):
    if torch.cuda.is_available():
        return

    def refuse(*arguments, **options):
        raise TypeError("NumPy cannot read a CUDA tensor")

    monkeypatch.setattr(devices, "GPU", "cpu")
    monkeypatch.setattr(torch.Tensor, "__array__", refuse)
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda: (1 << 34, 1 << 34))


@pytest.fixture
def inputs(monkeypatch):
    """With a family, a zero vector, extreme lengths, late rows, and more cells than are probed."""
    monkeypatch.setattr(word_map, "_CELL_WORDS", 4)
    monkeypatch.setattr(moves, "COMMON_ROWS", 200)
    matrix = random_vectors(260, 16).matrix
    matrix[-2:] += 3 * matrix[0]
    matrix[170:173] *= np.array([[0], [1e30], [1e-30]], np.float32)
    words = ["cat", "although", *(f"w{row}" for row in range(256)), "cats", "Cats"]
    return Vectors(words, matrix), random_lexicon(words[:150], synonym=400, antonym=100)


@pytest.mark.parametrize("name", ON_A_DEVICE)
def test_the_contract_of_the_cpu_holds_on_the_gpu(name):
    lexspec.check_method(name, device="cuda")


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("diffusion_gentle", {"scope": "all"}),
        ("diffusion_gentle", {"scope": "listed"}),
        ("diffusion_plus", {}),
        ("diffusion", {}),
    ],
)
def test_the_devices_agree_and_the_map_stays_off_the_host(name, settings, inputs, monkeypatch):
    expected, learned = lexspec.specialize_with_map(*inputs, name, **settings)
    mapped = learned(inputs[0])
    monkeypatch.delattr(word_map.WordMap, "_probes")
    monkeypatch.delattr(backend.NumpyBackend, "smallest")
    monkeypatch.delattr(backend, "NumpyGraph")
    found = lexspec.specialize(*inputs, name, **settings, device="cuda")
    for ours, theirs in ((found, expected), (learned(inputs[0], "cuda"), mapped)):
        np.testing.assert_allclose(unit_rows(ours.matrix), unit_rows(theirs.matrix), atol=1e-3)


def test_a_step_of_diffusion_moves_nothing_between_the_devices(inputs, monkeypatch):
    moved = []
    for name in ("put", "put_indices", "get"):
        move = getattr(backend.TorchBackend, name)
        monkeypatch.setattr(
            backend.TorchBackend, name, lambda *given, move=move: moved.append(1) or move(*given)
        )
    counts = []
    for steps in (1, 5):
        moved.clear()
        lexspec.specialize(*inputs, "diffusion_plus", steps=steps, device="cuda")
        counts.append(len(moved))
    assert counts[0] == counts[1] > 0


@pytest.mark.parametrize("device", ["cpu", "cuda"])
@pytest.mark.parametrize("count", [1, 7, 1000])
def test_the_search_finds_the_nearest_others_in_order(device, count):
    matrix = random_vectors(90, 8).matrix
    rows = np.array([5, 0, 89])
    expected = cosines(matrix)[rows]
    expected[np.arange(3), rows] = -2
    matrix[0] *= 1e30
    ((asked, nearest, found),) = exact_search(matrix, device)(rows, count)
    np.testing.assert_array_equal(asked, rows)
    np.testing.assert_array_equal(nearest, np.argsort(-expected)[:, : min(count, 89)])
    np.testing.assert_allclose(found, np.take_along_axis(expected, nearest, 1), atol=1e-5)


def test_the_memory_check_reads_the_gpu(inputs, monkeypatch):
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda: (1000, 1 << 34))
    monkeypatch.setattr(torch.cuda, "memory_reserved", torch.cuda.memory_allocated)
    lexspec.specialize(*inputs, scope="all")
    with pytest.raises(InputError, match=r"diffusion needs .* free on the GPU"):
        lexspec.specialize(*inputs, scope="all", device="cuda")
    with pytest.raises(InputError, match=r"neighbor search needs .* free on the GPU"):
        exact_search(inputs[0].matrix, "cuda")
