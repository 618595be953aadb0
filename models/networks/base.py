"""The settings that the networks share."""

from dataclasses import dataclass

from lexspec.data.base.settings import Count, Device, Natural, Positive, Share


@dataclass(frozen=True, kw_only=True)
class NetworkMethod:
    """A multilayer perceptron, trained by Adam with early stopping.

    With `residual`, the network starts as the identity and learns a correction to its input. That
    takes a fraction of the steps that the papers' plain networks need.
    """

    hidden_layers: Natural
    width: Count
    residual: bool
    learning_rate: Positive
    batch_size: Count
    most_steps: Count
    held_out: Share
    check_every: Count
    patience: Count
    seed: int = 0
    device: Device = "cpu"
