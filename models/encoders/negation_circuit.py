"""A head start on negation: a few idle neurons of the highest layer learn to flip a sign.

A statement's polarity is its adjective's sign times its denial's, and neither factor alone says
anything of that product, so the whole network takes hundreds of steps to find any gradient. These
neurons are fitted apart, on inputs that are computed once, where a step costs next to nothing.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lexspec.models.encoders.forward import layers_of
from lexspec.models.encoders.student import Student

_NEURONS = 64
_STEPS = 2000
_BATCH = 96
_RATE = 0.01
_DECAY = 0.05
_RIDGE = 1.0  # of the inputs' mean variance
_PROBES = 64
_TRIAL_SIZE = 4.0


def _feed_forward(model: nn.Module) -> tuple[nn.Linear, nn.Linear] | None:
    """The highest layer's two linear maps around its neurons, unless those are gated."""
    parts = [part for layer in layers_of(model)[-1:] for part in layer.modules()]
    linear = [part for part in parts if isinstance(part, nn.Linear)]
    for up, down in pairwise(linear):
        if up.in_features < up.out_features == down.in_features and up.bias is not None:
            return up, down
    return None


def _fit(
    inputs: Sequence[Tensor], polarities: Tensor, neurons: int, rng: np.random.Generator
) -> tuple[Tensor, Tensor, Tensor]:
    """The weights, biases and output weights of that many `neurons`, whose mean output over each
    text's `inputs` is near its polarity."""
    tokens = torch.cat(list(inputs))
    mean = tokens.mean(dim=0)
    variances, directions = torch.linalg.eigh(tokens.T.cov())
    whitening = directions * (variances + _RIDGE * variances.mean()).rsqrt()
    lengths = np.array(list(map(len, inputs)))
    starts = np.cumsum(lengths) - lengths
    tokens = (tokens - mean) @ whitening
    weights = tokens.new_tensor(rng.normal(size=(neurons, len(mean))) * 0.3 / len(mean) ** 0.5)
    biases = tokens.new_zeros(neurons)
    outputs = tokens.new_tensor(np.resize([0.2, -0.2], neurons))
    trained = [part.requires_grad_() for part in (weights, biases, outputs)]
    optimizer = torch.optim.AdamW(trained, weight_decay=_DECAY, fused=True)
    for step in range(_STEPS):
        optimizer.param_groups[0]["lr"] = _RATE * (1 - step / _STEPS)
        texts = rng.integers(len(inputs), size=min(_BATCH, len(inputs)))
        rows = np.concatenate([starts[text] + np.arange(lengths[text]) for text in texts])
        pooling = np.repeat(np.diag(1 / lengths[texts]), lengths[texts], axis=1)
        with torch.enable_grad():
            active = functional.gelu(functional.linear(tokens[rows], weights, biases))
            errors = tokens.new_tensor(pooling) @ (active @ outputs) - polarities[texts]
            errors.square().mean().backward()
        optimizer.step()
        optimizer.zero_grad()
    weights = weights @ whitening.T
    return weights, biases - weights @ mean, outputs


@torch.no_grad()
def wire_negation(
    student: Student, polarities: dict[str, float], size: float, rng: np.random.Generator
) -> Tensor | None:
    """Makes `student` shift each text by `size` times its value in `polarities`, along the unit
    axis that is returned. None if its layers have no such neurons. `rng` draws the batches."""
    maps = _feed_forward(student.model)
    if maps is None:
        return None
    up, down = maps
    prompt = student.prompts[0]
    texts = list(polarities)
    signs = up.weight.new_tensor(list(polarities.values()))
    inputs = student.forward.inputs_of(up, texts, prompt)
    sample = torch.cat(inputs[:: 1 + len(inputs) // 500])
    importance = functional.gelu(up(sample)).square().mean(dim=0) * down.weight.square().sum(dim=0)
    idle = importance.argsort()[: min(_NEURONS, up.out_features // 4)]
    up.weight[idle], up.bias[idle], outputs = _fit(inputs, signs, len(idle), rng)

    # A random direction means next to nothing yet. Normalization and pooling bend and scale it.
    direction = functional.normalize(signs.new_tensor(rng.normal(size=down.out_features)), dim=0)
    probes = signs.abs().argsort(descending=True, stable=True)[:_PROBES].tolist()

    def vectors(gain: float) -> Tensor:
        down.weight[:, idle] = gain * direction[:, None] * outputs
        return student.forward([texts[at] for at in probes], prompt)[0]

    shift = signs[probes] @ (vectors(_TRIAL_SIZE) - vectors(-_TRIAL_SIZE)) / (2 * len(probes))
    sine = float(shift.norm().clamp(0.02, 0.9))
    vectors(_TRIAL_SIZE * size * (1 - sine**2) ** 0.5 / sine)
    return functional.normalize(shift, dim=0)
