"""The PyTorch device behind the setting `device`."""

from typing import Any

from lexspec.data.base.errors import InputError, import_extra

GPU = "cuda"  # where there is none, the tests put CPU tensors in its place


def torch_device(device: str) -> Any:
    torch = import_extra("torch", "torch")
    place = GPU if device == "cuda" else device
    if place == "cuda" and not torch.cuda.is_available():
        raise InputError("device=cuda, but PyTorch finds no CUDA device here; use device=cpu")
    return torch.device(place)


def gpu_memory() -> int:
    """The bytes that are free on the GPU, with those that PyTorch holds but does not use."""
    torch_device("cuda")
    cuda = import_extra("torch", "torch").cuda
    return int(cuda.mem_get_info()[0] + cuda.memory_reserved() - cuda.memory_allocated())
