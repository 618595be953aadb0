"""A copy of a transformer under training: its forward pass, its optimizer and its checkpoints."""

import copy
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
import torch
from torch import Tensor

from lexspec.data import InputError, Lexicon
from lexspec.data.encoders import TransformerEncoder
from lexspec.data.encoders.texts import trained_part
from lexspec.models.backend import torch_device
from lexspec.models.encoders.lessons import Lessons
from lexspec.models.encoders.rounds import run_identity, run_rounds
from lexspec.models.encoders.settings import Training
from lexspec.models.encoders.syllabus import Syllabus
from lexspec.models.protocols import Supervision

# One step's loss, from its random numbers and its prompt.
Loss: TypeAlias = Callable[[np.random.Generator, str], Tensor]

_STEPS_PER_ROUND = 10
_WARM_UP = 0.06  # of the steps
_TOKENS_PER_CALL = 60  # what one more call of a model costs on a CPU, as a number of tokens


def length_groups(lengths: Sequence[int], call_cost: float) -> list[slice]:
    """Cuts ascending `lengths` into the groups that need the least work, when each group is padded
    to its longest and costs `call_cost` more."""
    ends = [0, *(np.flatnonzero(np.diff(lengths)) + 1).tolist(), len(lengths)]
    best: list[tuple[float, list[slice]]] = [(0, [])]
    for end in ends[1:]:
        cost, groups, start = min(
            (
                (cost + (end - start) * lengths[end - 1], groups, start)
                for (cost, groups), start in zip(best, ends, strict=False)
            ),
            key=lambda option: option[0],
        )
        best.append((cost + call_cost, [*groups, slice(start, end)]))
    return best[-1][1]


def embed(model: Any, texts: Sequence[str], prompt: str) -> Tensor:
    """The unit vectors that `model`, with its own pooling, gives the `texts` after `prompt`."""
    if not texts:
        return torch.zeros((0, model.get_embedding_dimension()), device=model.device)
    lengths = model.preprocess(list(texts), prompt=prompt)["attention_mask"].sum(dim=1).numpy()
    order = np.argsort(lengths, kind="stable")
    call_cost = _TOKENS_PER_CALL if model.device.type == "cpu" else 1e9
    parts = []
    for group in length_groups(lengths[order].tolist(), call_cost):
        features = model.preprocess([texts[at] for at in order[group]], prompt=prompt)
        moved = {k: v.to(model.device) if torch.is_tensor(v) else v for k, v in features.items()}
        parts.append(model(moved)["sentence_embedding"])
    return torch.nn.functional.normalize(torch.cat(parts)[np.argsort(order)].float(), dim=1)


class Student:
    """A copy of `encoder` under `settings`. Dropout stays off: it would make the student differ
    from its teacher before it had learned anything."""

    def __init__(self, settings: Training, encoder: TransformerEncoder) -> None:
        if encoder.model.transformers_model is None:
            raise InputError("this sentence-transformers model holds no transformer to train")
        device = torch_device(settings.device)
        self.settings = settings
        self.teacher = encoder.model
        if encoder.model.device.type != device.type:
            self.teacher = copy.deepcopy(encoder.model).to(device)
        self.model = copy.deepcopy(self.teacher).float().eval().requires_grad_(True)
        self.prompts = list(dict.fromkeys(map(encoder.prompt, (None, "query", "document"))))
        self.tokens = self.model.transformers_model.get_input_embeddings()
        # Each call of the model would otherwise fill a gradient as large as the whole table.
        self.tokens.sparse = True
        others = [weight for weight in self.model.parameters() if weight is not self.tokens.weight]
        groups = [{"params": [self.tokens.weight]}, {"params": others}]
        self.optimizer = torch.optim.Adam(groups, betas=(0.9, 0.99), fused=True)
        self.tensors: dict[str, Tensor] = {}  # everything that training changes
        for name, weight in self.model.named_parameters():
            moments = {
                "step": torch.zeros((), device=device),
                "exp_avg": torch.zeros_like(weight),
                "exp_avg_sq": torch.zeros_like(weight),
            }
            self.optimizer.state[weight] = moments
            for part, tensor in {"value": weight.detach(), **moments}.items():
                self.tensors[f"{name}.{part}"] = tensor

    def step(self, number: int, loss: Loss) -> float:
        """Take the step of that `number`, from 0, down the gradient of `loss`."""
        settings = self.settings
        done = (number + 1) / (settings.steps + 1)
        rates = (settings.token_rate, settings.learning_rate)
        for group, rate in zip(self.optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        rng = np.random.default_rng([settings.seed, number])
        with torch.enable_grad():  # type: ignore[no-untyped-call]
            value = loss(rng, self.prompts[number % len(self.prompts)])
        if value.requires_grad:
            value.backward()  # type: ignore[no-untyped-call]
            self.tokens.weight.grad = self.tokens.weight.grad.to_dense()
            torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0)
            self.optimizer.step()
            self.optimizer.zero_grad()
        return float(value.detach())

    def result(self) -> TransformerEncoder:
        """The model so far, in its teacher's number type. Further steps leave it alone."""
        model = copy.deepcopy(self.teacher)
        with torch.no_grad():
            for weight, learned in zip(model.parameters(), self.model.parameters(), strict=True):
                weight.copy_(torch.lerp(weight.float(), learned, self.settings.strength))
        return TransformerEncoder(model)


def train(
    settings: Training,
    make_loss: Callable[[Student, Lessons], Loss],
    encoder: TransformerEncoder,
    lexicon: Lexicon,
    keep: Sequence[str],
    supervision: Supervision | None,
) -> TransformerEncoder:
    """Train a copy of `encoder` under `settings`, by the loss that `make_loss` builds from lessons
    about `lexicon` and the texts to `keep`. `supervision` takes reports and names a checkpoint."""
    documents = trained_part(keep)
    syllabus = Syllabus.of(lexicon, documents)
    student = Student(settings, encoder)
    if not syllabus.terms:
        return student.result()
    loss = make_loss(student, Lessons(syllabus, documents))
    # On a CPU these share the tensors' memory, and the copies below do nothing.
    state = {name: tensor.cpu().numpy() for name, tensor in student.tensors.items()}

    def train_round(numbers: range) -> float:
        for name, tensor in student.tensors.items():
            tensor.copy_(torch.from_numpy(state[name]))
        losses = [student.step(number, loss) for number in numbers]
        for name, tensor in student.tensors.items():
            torch.from_numpy(state[name]).copy_(tensor)
        return float(np.mean(losses))

    def identity() -> object:
        weights = [weight.detach().float().cpu().numpy() for weight in encoder.model.parameters()]
        return run_identity(settings, lexicon, documents, weights)

    return run_rounds(
        settings.steps, _STEPS_PER_ROUND, train_round, state, student.result, supervision, identity
    )
