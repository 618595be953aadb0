"""Adam, with each linear layer's inputs whitened.

A few directions hold most of those inputs, and all texts share them. Plain Adam mostly moves along
these, which disturbs every text and teaches little about one term.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

_DAMPING = 0.1  # of the mean variance; a direction with less counts as having that much
_WIDEST = 4096  # inputs of a layer that is whitened; the memory grows as their square
_PLAIN_RATE = 0.2  # of the rate, for weights that are not whitened
_TABLE_EPSILON = 1e-4  # or one faint gradient would move a rare token as far as a strong one


def _whiteners(model: nn.Module, run: Callable[[], object]) -> dict[Tensor, Tensor]:
    """Return the matrix that whitens the inputs of each linear weight that `run` uses."""
    moments: dict[Tensor, Tensor] = {}

    def add(layer: nn.Linear, inputs: tuple[Tensor, ...]) -> None:
        rows = inputs[0].reshape(-1, layer.in_features).float()
        with torch.autocast(rows.device.type, enabled=False):
            moments[layer.weight] = moments.get(layer.weight, 0) + rows.T @ rows

    layers = [m for m in model.modules() if isinstance(m, nn.Linear) and m.in_features <= _WIDEST]
    hooks = [layer.register_forward_pre_hook(add) for layer in layers]
    with torch.no_grad():
        run()
    for hook in hooks:
        hook.remove()
    for weight, moment in moments.items():
        variances, axes = torch.linalg.eigh(moment)
        moments[weight] = axes * (variances / variances.mean().clamp(min=1e-20) + _DAMPING).rsqrt()
    return moments


class WhitenedAdam:
    """Trains all weights of `model`, whose token vectors are `table`. `run` passes typical texts
    through it; without that, this is plain Adam. `state` holds every tensor that a step changes."""

    def __init__(self, model: nn.Module, table: Tensor, run: Callable[[], object] | None) -> None:
        self.table = table
        self.whiteners = _whiteners(model, run) if run else {}
        self.plain_rate = _PLAIN_RATE if run else 1.0
        self.moves = {weight: torch.zeros_like(weight) for weight in self.whiteners}
        self.weights = dict(model.named_parameters())
        plain = [w for w in self.weights.values() if w is not table and w not in self.moves]
        groups: list[dict[str, Any]] = [
            {"params": list(self.moves.values())},
            {"params": plain},
            {"params": [table], "eps": _TABLE_EPSILON if run else 1e-8},
        ]
        self.adam = torch.optim.Adam(groups, betas=(0.85, 0.99), fused=True)
        self.state: dict[str, Tensor] = {}
        for name, weight in self.weights.items():
            moments = {part: torch.zeros_like(weight) for part in ("exp_avg", "exp_avg_sq")}
            moments["step"] = torch.zeros((), device=weight.device)
            self.adam.state[self.moves.get(weight, weight)] = moments
            for part, tensor in {"value": weight.detach(), **moments}.items():
                self.state[f"{name}.{part}"] = tensor

    @torch.no_grad()
    def step(self, rate: float, token_rate: float) -> None:
        """Follow the gradients that the weights hold, and clear them."""
        rates = rate, rate * self.plain_rate, token_rate
        for group, group_rate in zip(self.adam.param_groups, rates, strict=True):
            group["lr"] = group_rate
        if self.table.grad is not None:
            self.table.grad = self.table.grad.to_dense()
        reached = {weight: weight.grad for weight in self.moves if weight.grad is not None}
        for weight, gradient in reached.items():
            self.moves[weight].zero_().grad = (gradient @ self.whiteners[weight]).float()
        self.adam.step()
        for weight in reached:
            weight += self.moves[weight] @ self.whiteners[weight].T
            weight.grad = None
        self.adam.zero_grad()
