"""The settings that the networks share."""

from dataclasses import dataclass

from lexspec.data.base.settings import Count, Device, Natural, Positive, Share


@dataclass(frozen=True, kw_only=True)
class NetworkMethod:
    """Adam on a perceptron, until `patience` checks of the held-out loss bring no gain.

    With `residual` the network learns a correction to its input and starts at the identity, which
    takes a fraction of the steps that the papers' plain networks need.
    """

    hidden_layers: Natural = 1
    width: Count = 512
    residual: bool = True
    learning_rate: Positive = 1e-3
    batch_size: Count = 100
    most_steps: Count = 1000
    held_out: Share = 0.05
    check_every: Count = 50
    patience: Count = 3
    seed: int = 0
    device: Device = "cpu"
