"""A copy of a transformer under training: its teacher, its optimizer and its checkpoints."""

import copy
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

import numpy as np
import torch
from torch import Tensor

from lexspec.data import InputError, Lexicon
from lexspec.data.base.devices import torch_device
from lexspec.data.encoders import TransformerEncoder
from lexspec.data.encoders.texts import trained_part
from lexspec.models.encoders.forward import Forward, has_bfloat16, layers_of
from lexspec.models.encoders.pair_sampler import PairSampler
from lexspec.models.encoders.rounds import run_identity, run_rounds
from lexspec.models.encoders.settings import Training
from lexspec.models.encoders.training_texts import TrainingTexts
from lexspec.models.protocols import Supervision

# One step's loss, from its random numbers and its prompt.
Loss: TypeAlias = Callable[[np.random.Generator, str], Tensor]

_STEPS_PER_ROUND = 25
_WARM_UP = 0.06  # of the steps


class Encoded:
    """One step's distinct `texts`, with their unit `vectors` and their `tokens`' vectors."""

    def __init__(self, texts: Sequence[str], vectors: Tensor, tokens: Sequence[Tensor]) -> None:
        self._rows = {text: row for row, text in enumerate(texts)}
        self._vectors = vectors
        self._tokens = tokens

    def __call__(self, texts: Sequence[str]) -> Tensor:
        return self._vectors[[self._rows[text] for text in texts]]

    def tokens(self, texts: Sequence[str]) -> Tensor:
        """A row for each token of the `texts`."""
        found = [self._tokens[self._rows[text]] for text in texts]
        return torch.cat(found) if found else self._vectors[:0]


class Student:
    """A copy of `encoder` under `settings`. Dropout stays off: it would make the student differ
    from its teacher before it had learned anything."""

    def __init__(self, settings: Training, encoder: TransformerEncoder) -> None:
        if encoder.model.transformers_model is None:
            raise InputError("this sentence-transformers model holds no transformer to train")
        if encoder.has_router:
            raise InputError(
                "this model has a router, and training cannot keep its routes in one space. It "
                "takes only the exact rules of a glossary"
            )
        device = torch_device(settings.device)
        self.settings = settings
        self.original = encoder
        self.model = copy.deepcopy(encoder.model).float().to(device).eval().requires_grad_(False)
        self.prompts = list(dict.fromkeys(map(encoder.prompt, (None, "query", "document"))))
        self.tokens = self.model.transformers_model.get_input_embeddings()
        layers = layers_of(self.model)
        for layer in layers[-settings.layers :] or [self.model]:
            layer.requires_grad_(True)
        self.tokens.requires_grad_(False)
        self.forward = Forward(
            self.model,
            max(len(layers) - settings.layers, 0),
            bfloat16=settings.precision == "auto" and has_bfloat16(self.model.device),
        )
        # The teacher shares the frozen weights, and so whatever the token table is taught first.
        shared = {id(w): w for w in self.model.parameters() if not w.requires_grad}
        self._teacher = self.forward.through(copy.deepcopy(self.model, shared))
        self._taught: dict[tuple[str, str], tuple[Tensor, Tensor]] = {}
        trained = {name: w for name, w in self.model.named_parameters() if w.requires_grad}
        self.optimizer = torch.optim.Adam(trained.values(), betas=(0.9, 0.99), fused=True)
        self.tensors: dict[str, Tensor] = {}  # everything that training changes
        for name, weight in trained.items():
            moments = {
                "step": torch.zeros((), device=device),
                "exp_avg": torch.zeros_like(weight),
                "exp_avg_sq": torch.zeros_like(weight),
            }
            self.optimizer.state[weight] = moments
            for part, tensor in {"value": weight.detach(), **moments}.items():
                self.tensors[f"{name}.{part}"] = tensor

    def new(self, texts: Iterable[str], prompt: str) -> Encoded:
        """What the student makes of the `texts` after `prompt`."""
        distinct = list(dict.fromkeys(texts))
        return Encoded(distinct, *self.forward(distinct, prompt))

    def old(self, texts: Iterable[str], prompt: str) -> Encoded:
        """What the teacher makes of the `texts` after `prompt`, computed once in a run."""
        distinct = list(dict.fromkeys(texts))
        unseen = [text for text in distinct if (prompt, text) not in self._taught]
        with torch.no_grad():
            vectors, tokens = self._teacher(unseen, prompt)
        for text, vector, states in zip(unseen, vectors, tokens, strict=True):
            self._taught[prompt, text] = vector, states
        found = [self._taught[prompt, text] for text in distinct]
        vectors = torch.stack([vector for vector, _ in found]) if found else vectors
        return Encoded(distinct, vectors, [states for _, states in found])

    def step(self, number: int, loss: Loss) -> Tensor:
        """Take the step of that `number`, from 0, down the gradient of `loss`."""
        settings = self.settings
        done = (number + 1) / (settings.steps + 1)
        share = min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        self.optimizer.param_groups[0]["lr"] = settings.learning_rate * share
        rng = np.random.default_rng([settings.seed, number])
        with torch.enable_grad():
            value = loss(rng, self.prompts[number % len(self.prompts)])
        if value.requires_grad:
            value.backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0)
            self.optimizer.step()
            self.optimizer.zero_grad()
        return value.detach()

    def result(self, share: float = 1.0) -> TransformerEncoder:
        """The input, in its own number type, with that `share` of the change so far."""
        model = copy.deepcopy(self.original.model).to(self.model.device)
        with torch.no_grad():
            for weight, learned in zip(model.parameters(), self.model.parameters(), strict=True):
                weight.copy_(torch.lerp(weight.float(), learned, share * self.settings.strength))
        return self.original.with_weights(model)


def train(
    settings: Training,
    make_loss: Callable[[Student, TrainingTexts], Loss],
    encoder: TransformerEncoder,
    lexicon: Lexicon,
    keep: Sequence[str],
    supervision: Supervision | None,
) -> Student:
    """Train a copy of `encoder` under `settings`, by the loss that `make_loss` builds from texts
    about `lexicon` and the texts to `keep`. `supervision` takes reports and names a checkpoint."""
    documents = trained_part(keep)
    sampler = PairSampler.of(lexicon, documents)
    student = Student(settings, encoder)
    if not sampler.terms:
        return student
    loss = make_loss(student, TrainingTexts(sampler, documents))

    def train_round(numbers: range) -> float:
        return float(torch.stack([student.step(number, loss) for number in numbers]).mean())

    def identity() -> object:
        weights = [weight.detach().float().cpu().numpy() for weight in encoder.model.parameters()]
        return run_identity(settings, lexicon, documents, weights)

    run_rounds(
        settings.steps,
        _STEPS_PER_ROUND,
        train_round,
        student.tensors,
        student.result,
        supervision,
        identity,
    )
    return student
