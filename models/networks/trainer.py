"""Builds, trains and applies the networks' perceptron."""

from collections.abc import Callable
from itertools import count, pairwise

import numpy as np
import torch
from torch import Tensor, nn

from lexspec.data import Floats, InputError, Ints, unit_rows
from lexspec.data.base.arrays import row_blocks
from lexspec.data.base.devices import torch_device
from lexspec.models.networks.base import NetworkMethod

_MOST_HELD_OUT = 1000


class Network(nn.Module):
    def __init__(
        self, method: NetworkMethod, dim: int, activation: nn.Module, last: nn.Module
    ) -> None:
        super().__init__()
        self.method, self.device = method, torch_device(method.device)
        generator = torch.Generator().manual_seed(method.seed)
        layers: list[nn.Module] = []
        for inputs, outputs in pairwise([dim, *[method.width] * method.hidden_layers, dim]):
            linear = nn.utils.skip_init(nn.Linear, inputs, outputs)  # type: ignore[no-untyped-call]
            nn.init.xavier_normal_(linear.weight, generator=generator)
            nn.init.zeros_(linear.bias)
            layers += [linear, activation]
        if method.residual:
            nn.init.zeros_(linear.weight)
        self.layers = nn.Sequential(*layers[:-1], last).to(self.device)
        # A unit vector's entries are so small that the activations would be nearly linear.
        self._gain = dim**0.5 if method.residual else 1.0

    def forward(self, points: Tensor) -> Tensor:
        out: Tensor = self.layers(points * self._gain) / self._gain
        return points + out if self.method.residual else out

    def tensor(self, values: Floats | Ints) -> Tensor:
        return torch.from_numpy(values).to(self.device)

    def fit(self, examples: int, loss: Callable[[Ints], Tensor], weight_decay: float = 0) -> None:
        """Train, and keep the weights with the lowest held-out loss.

        `loss` returns the mean loss of the examples whose numbers it gets.
        """
        method, rng = self.method, np.random.default_rng(self.method.seed)
        order = rng.permutation(examples)
        held = min(int(examples * method.held_out), _MOST_HELD_OUT, examples - 1)
        checked, training = order[:held], order[held:]
        batches = (
            shuffled[block]
            for shuffled in (rng.permutation(training) for _ in count())
            for block in row_blocks(len(training), method.batch_size)
        )
        optimizer = torch.optim.Adam(
            self.parameters(), method.learning_rate, weight_decay=weight_decay, fused=True
        )
        best, best_state, waited = np.inf, None, 0
        for step in range(1, method.most_steps + 1):
            optimizer.zero_grad()
            loss(next(batches)).backward()  # type: ignore[no-untyped-call]
            optimizer.step()
            if held and (step % method.check_every == 0 or step == method.most_steps):
                with torch.no_grad():
                    value = float(loss(checked))
                waited = 0 if value < best else waited + 1
                if not waited:
                    best, best_state = value, {k: v.clone() for k, v in self.state_dict().items()}
                if waited >= method.patience:
                    break
        if best_state is not None:
            self.load_state_dict(best_state)

    def transform(self, unit: Floats) -> Floats:
        """Return the network's outputs at unit length. A zero vector stays zero."""
        out = np.empty_like(unit)
        with torch.no_grad():
            for block in row_blocks(len(unit), 8192):
                out[block] = self(self.tensor(unit[block])).cpu().numpy()
        if not np.isfinite(out).all():
            raise InputError("training diverged; lower model.learning_rate")
        return np.asarray(unit_rows(out, out=out) * unit.any(axis=1, keepdims=True))
