"""Post-specialization: Vulić et al., "Post-Specialisation: Retrofitting Vectors of Words Unseen
in Lexical Resources" (NAACL 2018)."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from lexspec.data import Floats, InputError, Ints, Lexicon, Vectors, unit_rows
from lexspec.data.base.errors import import_extra
from lexspec.data.base.settings import NonNegative
from lexspec.models.base.memo import remember
from lexspec.models.catalog import ModelCard, defaults_from, load_model
from lexspec.models.networks.base import NetworkMethod
from lexspec.models.protocols import Specializer, relations_read

_NEGATIVES = 25


@dataclass(frozen=True, kw_only=True)
@defaults_from("post_specialize")
class PostSpecialize(NetworkMethod):
    """Run `base` on the lexicon's words, and teach a network to do the same to the others.

    The margin loss compares cosines; the authors' code applies it to each coordinate. Their
    network is `hidden_layers=5 residual=false batch_size=32`.
    """

    base: str
    base_settings: dict[str, Any]
    mode: Literal["fixed", "all"]
    loss: Literal["margin", "squared"]
    margin: NonNegative

    def __post_init__(self) -> None:
        if self.base == "post_specialize" or not isinstance(self._base(), Specializer):
            raise InputError(f"base={self.base} is not another specializer")

    def _base(self) -> Any:
        """Build the base model. A resolved job gives its `_target_` and all of its settings."""
        shared: dict[str, Any] = {"seed": self.seed, "device": self.device}
        if "_target_" in self.base_settings:
            return ModelCard(self.base, self.base_settings).build({}, **shared)
        return load_model(self.base, self.base_settings, **shared)

    @property
    def reads(self) -> tuple[str, ...]:
        return relations_read(self._base())

    def specialize(self, vectors: Vectors, lexicon: Lexicon) -> Vectors:
        return self.refit(vectors, lexicon, {})

    def refit(self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]) -> Vectors:
        aligned = lexicon.align(vectors.words)
        seen = np.flatnonzero(np.diff((aligned.synonyms + aligned.antonyms).indptr))
        unit = unit_rows(vectors.matrix)
        if not len(seen):
            return Vectors(vectors.words, unit)
        taught = vectors.take(seen)
        specialized = remember(
            memo,
            f"{self.base} {self.base_settings}",
            lambda: self._base().specialize(taught, lexicon),
        )
        if specialized.dim != vectors.dim:
            raise InputError(f"base={self.base} must keep the vectors' dimension")
        targets = unit_rows(specialized.matrix)
        mapped = self.imitate(unit[seen], targets, unit)
        if self.mode == "fixed":
            mapped[seen] = targets
        return Vectors(vectors.words, mapped)

    def imitate(self, sources: Floats, targets: Floats, unit: Floats) -> Floats:
        """Learn to take `sources` to `targets`, and apply that to `unit`."""
        torch = import_extra("torch", "torch")
        from lexspec.models.networks.trainer import Network

        network = Network(self, unit.shape[1], torch.nn.LeakyReLU(0.5), torch.nn.Identity())

        def loss(chosen: Ints) -> Any:
            predicted, wanted = (
                network(network.tensor(sources[chosen])),
                network.tensor(targets[chosen]),
            )
            if self.loss == "squared":
                return ((predicted - wanted) ** 2).sum(1).mean()
            cosines = torch.nn.functional.normalize(predicted) @ wanted.T
            # The batch is in random order, so the next words in it are random negatives.
            others = (np.arange(len(chosen))[:, None] + np.arange(1, _NEGATIVES + 1)) % len(chosen)
            gaps = cosines.gather(1, network.tensor(others)) - cosines.diagonal()[:, None]
            return torch.relu(self.margin + gaps).sum(1).mean()

        network.fit(len(sources), loss)
        return network.transform(unit)
