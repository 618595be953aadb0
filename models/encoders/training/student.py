"""A copy of a transformer under training, beside the frozen teacher that it started from."""

import copy
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from lexspec.data import InputError, Ints
from lexspec.data.base.arrays import row_blocks
from lexspec.data.base.devices import torch_device
from lexspec.data.encoders import TransformerEncoder
from lexspec.data.encoders.spread import spread_of
from lexspec.models.encoders.rounds import run_rounds
from lexspec.models.encoders.settings import Training
from lexspec.models.encoders.training.optimizer import WhitenedAdam
from lexspec.models.encoders.training.texts import TrainingTexts
from lexspec.models.protocols import Supervision

# One step's loss, from its random numbers and its prompt.
Loss: TypeAlias = Callable[[np.random.Generator, str], Tensor]

_STEPS_PER_ROUND = 25
_SAMPLE_STEPS = 5  # whose texts show the optimizer what the layers take in
_SAMPLE_PASSAGES = 16  # more for each of those, so that it learns what to leave alone
_WARM_UP = 0.06  # of the steps
_TEXTS_PER_BLOCK = 1024
_TOKENS_PER_CALL = 70  # what one more call of a model costs on a CPU, as a number of tokens
_SPREAD_TEXTS = 200


def length_groups(lengths: Sequence[int], call_cost: float) -> list[slice]:
    """Cut ascending `lengths` into the groups that need the least work, when each group is padded
    to its longest and costs `call_cost` more."""
    ends = [0, *(np.flatnonzero(np.diff(lengths)) + 1).tolist(), len(lengths)]
    best: list[tuple[float, list[slice]]] = [(0, [])]
    for end in ends[1:]:
        options = (
            (cost + (end - start) * lengths[end - 1] + call_cost, [*groups, slice(start, end)])
            for (cost, groups), start in zip(best, ends, strict=False)
        )
        best.append(min(options, key=lambda option: option[0]))
    return best[-1][1]


def has_bfloat16(device: torch.device) -> bool:
    """Say whether `device` multiplies bfloat16 in hardware, which is several times as fast."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())


class Student:
    """A copy of `encoder` under `settings`. Dropout stays off: it would make the student differ
    from its teacher before it had learned anything."""

    def __init__(self, settings: Training, encoder: TransformerEncoder, texts: TrainingTexts):
        if encoder.model.transformers_model is None:
            raise InputError("this sentence-transformers model holds no transformer to train")
        if encoder.has_router:
            raise InputError(
                "this model has a router, and training cannot keep its routes in one space. It "
                "takes only the exact rules of a glossary"
            )
        self.settings = settings
        self.original = encoder
        self.texts = texts
        self.device = torch_device(settings.device)
        self.model = copy.deepcopy(encoder.model).float().to(self.device).eval()
        self._teacher = copy.deepcopy(self.model).requires_grad_(False)
        self.prompts = list(dict.fromkeys(map(encoder.prompt, (None, "query", "document"))))
        self.table = self.model.transformers_model.get_input_embeddings()
        self.table.sparse = True  # or every batch would fill a gradient of the table's size
        self._bfloat16 = settings.precision == "auto" and has_bfloat16(self.device)

    def move_tokens(self, moves: Tensor) -> None:
        """Add `moves` to the token table, and to the teacher's, so that training keeps them."""
        for model in (self.model, self._teacher):
            model.transformers_model.get_input_embeddings().weight.detach().add_(moves)

    def lengths(self, texts: Sequence[str], prompt: str) -> Ints:
        """Return how many tokens the model reads of each of the `texts`."""
        read = self.model.preprocess(list(texts), prompt=prompt)
        return np.asarray(read["attention_mask"].sum(dim=1))

    def _encode(self, model: Any, texts: Sequence[str], prompt: str) -> Tensor:
        blocks = row_blocks(len(texts), _TEXTS_PER_BLOCK)
        return torch.cat([self._encode_block(model, texts[block], prompt) for block in blocks])

    def _encode_block(self, model: Any, texts: Sequence[str], prompt: str) -> Tensor:
        lengths = self.lengths(texts, prompt)
        order = np.argsort(lengths, kind="stable")
        call_cost = _TOKENS_PER_CALL * (1 + self._bfloat16 if self.device.type == "cpu" else 100)
        parts = []
        for group in length_groups(lengths[order].tolist(), call_cost):
            read = model.preprocess([texts[at] for at in order[group]], prompt=prompt)
            features = {k: v.to(self.device) if torch.is_tensor(v) else v for k, v in read.items()}
            with torch.autocast(self.device.type, torch.bfloat16, self._bfloat16):
                parts.append(model(features)["sentence_embedding"][:, : model.truncate_dim].float())
        return functional.normalize(torch.cat(parts))[np.argsort(order)]

    def new(self, texts: Sequence[str], prompt: str) -> Tensor:
        """Return the student's unit vector for each of the `texts`."""
        return self._encode(self.model, texts, prompt)

    def old(self, texts: Sequence[str], prompt: str) -> Tensor:
        """As `new`, for the teacher."""
        return self._encode(self._teacher, texts, prompt)

    @cached_property
    def _unrelated(self) -> Tensor:
        rng = np.random.default_rng(0)
        return self.old([self.texts.english(rng) for _ in range(_SPREAD_TEXTS)], self.prompts[0])

    @cached_property
    def spread(self) -> float:
        """The teacher's mean of 1 - cosine over unrelated texts, which every loss divides by."""
        return spread_of(self._unrelated.cpu().numpy())

    def distances(self, left: Tensor, right: Tensor | float) -> Tensor:
        """Return 0 for equal unit vectors, and about 1 for those of unrelated texts."""
        return (left - right).square().sum(dim=-1) / (2 * self.spread)

    def centered_distances(self, left: Tensor, right: Tensor) -> Tensor:
        """As `distances`, but as an angle and a radius around the center of all texts. Otherwise
        a model such as E5 would lower them by drawing every text toward that center."""
        left, right = (each - self._unrelated.mean(dim=0) for each in (left, right))
        radial: Tensor = (left.norm(dim=-1) - right.norm(dim=-1)).square() / (2 * self.spread)
        return radial + 1 - functional.cosine_similarity(left, right, dim=-1)

    def result(self, share: float = 1.0) -> TransformerEncoder:
        """Return the input, in its own number type, with that `share` of the change so far."""
        model = copy.deepcopy(self.original.model).to(self.device)
        with torch.no_grad():
            for weight, learned in zip(model.parameters(), self.model.parameters(), strict=True):
                weight.copy_(torch.lerp(weight.float(), learned, share * self.settings.strength))
        return self.original.with_weights(model)

    def train(
        self,
        losses: Sequence[Loss],
        supervision: Supervision | None,
        identity: Callable[[], object],
        *,
        whiten: bool = True,
    ) -> None:
        """Minimize the sum of `losses` with Adam, which may `whiten`. `supervision` takes reports
        and names a checkpoint, which must agree with `identity`."""
        settings = self.settings

        def step_losses(number: int) -> Iterator[Tensor]:
            rng = np.random.default_rng([settings.seed, number])
            return (loss(rng, self.prompts[number % len(self.prompts)]) for loss in losses)

        def typical_texts() -> None:
            for number in range(_SAMPLE_STEPS):
                list(step_losses(number))
                rng = np.random.default_rng(number)
                passages = [self.texts.passage(rng) for _ in range(_SAMPLE_PASSAGES)]
                self.new(passages, self.prompts[-1])

        model, table = self.model.requires_grad_(True), self.table.weight
        optimizer = WhitenedAdam(model, table, typical_texts if whiten else None)
        # There, the backward pass of fused attention would take a third of a step.
        unfused = self._bfloat16 and self.device.type == "cpu"

        def step(number: int) -> Tensor:
            with torch.enable_grad(), sdpa_kernel(SDPBackend.MATH) if unfused else nullcontext():
                total = torch.stack(list(step_losses(number))).sum()
            if total.requires_grad:
                total.backward()  # type: ignore[no-untyped-call]
                done = (number + 1) / (settings.steps + 1)
                share = min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
                with torch.autocast(self.device.type, torch.bfloat16, self._bfloat16):
                    optimizer.step(share * settings.learning_rate, share * settings.token_rate)
            return total.detach()

        def train_round(numbers: range) -> float:
            return float(torch.stack(list(map(step, numbers))).mean())

        run_rounds(
            settings.steps,
            _STEPS_PER_ROUND,
            train_round,
            optimizer.state,
            self.result,
            supervision,
            identity,
        )
