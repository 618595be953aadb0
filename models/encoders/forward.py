"""A sentence-transformers model's forward pass over short texts, with no work done twice."""

import contextlib
import copy
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from lexspec.data.base.arrays import row_blocks

_TEXTS_PER_BLOCK = 256
_TOKENS_PER_CALL = 70  # what one more call of a model costs on a CPU, as a number of tokens
_BFLOAT16_SPEED = 4
_PROBE = ("a", "a b c d")


def length_groups(lengths: Sequence[int], call_cost: float) -> list[slice]:
    """Cuts ascending `lengths` into the groups that need the least work, when each group is padded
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


def layers_of(model: Any) -> list[nn.Module]:
    """The stack of layers in `model`, lowest first; empty if one layer is used throughout."""
    network = model.transformers_model
    depth = getattr(network.config, "num_hidden_layers", None)
    stacks = (part for part in network.modules() if isinstance(part, nn.ModuleList))
    return list(next((stack for stack in stacks if len(stack) == depth), ()))


def has_bfloat16(device: torch.device) -> bool:
    """Whether `device` multiplies bfloat16 in hardware, which is several times as fast."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())


class _CapturedError(Exception):
    """Ends a forward pass at the last frozen layer, with its output."""


class Forward:
    """Gives the unit vectors of `model`, with its own pooling. What the `frozen` lowest layers
    make of a text is computed once, and replayed from then on. With `bfloat16`, matrices are
    multiplied in that type; weights and results stay float32."""

    def __init__(self, model: Any, frozen: int = 0, *, bfloat16: bool = False) -> None:
        self.model = model
        self._bfloat16 = False  # until the replay is checked
        self.frozen = layers_of(model)[:frozen]
        self._hidden: dict[tuple[str, str], Tensor] = {}
        self._rest: tuple[None, ...] | None = None  # if a layer returns a tuple, its other parts
        if frozen and not self._replay_is_faithful():
            self.frozen = []
        self._bfloat16 = bfloat16

    @contextlib.contextmanager
    def _precision(self) -> Iterator[None]:
        device = self.model.device.type
        with contextlib.ExitStack() as stack:
            if self._bfloat16:
                stack.enter_context(torch.autocast(device, torch.bfloat16))
                if device == "cpu":  # whose fused attention is slow in bfloat16 on short texts
                    stack.enter_context(sdpa_kernel(SDPBackend.MATH))
            yield

    def through(self, model: Any) -> "Forward":
        """The pass of another `model` with the same frozen layers, whose work the two share."""
        other = copy.copy(self)
        other.model = model
        other.frozen = layers_of(model)[: len(self.frozen)]
        return other

    def _replay_is_faithful(self) -> bool:
        """It is not where a layer hands the next one more than its states, as T5's do."""
        with torch.no_grad():
            plain = Forward(self.model)(_PROBE, "")[0]
            try:
                return torch.allclose(plain, self(_PROBE, "")[0], atol=1e-4)
            except (RuntimeError, TypeError, ValueError):
                return False
            finally:
                self._hidden.clear()

    def _batches(self, texts: Sequence[str], prompt: str) -> Iterator[tuple[list[str], Any]]:
        model = self.model
        lengths = model.preprocess(list(texts), prompt=prompt)["attention_mask"].sum(dim=1).numpy()
        order = np.argsort(lengths, kind="stable")
        call_cost = _TOKENS_PER_CALL if model.device.type == "cpu" else 100 * _TOKENS_PER_CALL
        call_cost *= _BFLOAT16_SPEED if self._bfloat16 else 1
        for group in length_groups(lengths[order].tolist(), call_cost):
            batch = [texts[at] for at in order[group]]
            features = model.preprocess(batch, prompt=prompt).items()
            yield batch, {k: v.to(model.device) if torch.is_tensor(v) else v for k, v in features}

    def _remember(self, texts: Sequence[str], prompt: str) -> None:
        def capture(layer: nn.Module, inputs: object, output: object) -> None:
            raise _CapturedError(output)

        with torch.no_grad(), self._precision(), self.frozen[-1].register_forward_hook(capture):
            for batch, features in self._batches(texts, prompt):
                masks = features["attention_mask"].bool()
                try:
                    self.model(features)
                except _CapturedError as captured:
                    output = captured.args[0]
                if isinstance(output, tuple):
                    self._rest = (None,) * (len(output) - 1)
                    output = output[0]
                for text, states, mask in zip(batch, output, masks, strict=True):
                    self._hidden[prompt, text] = states[mask]

    @contextlib.contextmanager
    def _replaying(self, batch: Sequence[str], prompt: str, mask: Tensor) -> Iterator[None]:
        if self.frozen:
            states = torch.cat([self._hidden[prompt, text] for text in batch])
            padded = torch.zeros((*mask.shape, states.shape[1]), device=mask.device)
            padded[mask] = states.to(padded)
            output = padded if self._rest is None else (padded, *self._rest)
        for layer in self.frozen:
            layer.forward = lambda *_, **__: output
        try:
            yield
        finally:
            for layer in self.frozen:
                del layer.forward

    def inputs_of(self, part: nn.Module, texts: Sequence[str], prompt: str) -> list[Tensor]:
        """What reaches that `part` of the model: a matrix of the tokens of each of the `texts`."""

        def capture(part: nn.Module, inputs: tuple[Tensor, ...]) -> None:
            raise _CapturedError(inputs[0])

        found: dict[str, Tensor] = {}
        with torch.no_grad(), self._precision(), part.register_forward_pre_hook(capture):
            for block in row_blocks(len(texts), _TEXTS_PER_BLOCK):
                if self.frozen:
                    self._remember(texts[block], prompt)
                for batch, features in self._batches(texts[block], prompt):
                    masks = features["attention_mask"].bool()
                    try:
                        with self._replaying(batch, prompt, masks):
                            self.model(features)
                    except _CapturedError as captured:
                        states = captured.args[0][masks].float().split(masks.sum(dim=1).tolist())
                        found |= zip(batch, states, strict=True)
        return [found[text] for text in texts]

    def __call__(self, texts: Sequence[str], prompt: str) -> tuple[Tensor, list[Tensor]]:
        """For the distinct `texts`, each of which follows `prompt`: a row for each, and a matrix
        of each one's token vectors."""
        if not texts:
            width = self.model.get_embedding_dimension()
            return torch.zeros((0, width), device=self.model.device), []
        unseen = [text for text in texts if (prompt, text) not in self._hidden]
        if self.frozen and unseen:
            self._remember(unseen, prompt)
        tokens: dict[str, Tensor] = {}
        parts = []
        with self._precision():  # around the loop, so that the weights are converted once
            for batch, features in self._batches(texts, prompt):
                masks = features["attention_mask"].bool()
                with self._replaying(batch, prompt, masks):
                    output = self.model(features)
                parts.append(output["sentence_embedding"][:, : self.model.truncate_dim].float())
                states = output["token_embeddings"][masks].float()
                tokens |= zip(batch, states.split(masks.sum(dim=1).tolist()), strict=True)
        rows = {text: row for row, text in enumerate(tokens)}
        vectors = nn.functional.normalize(torch.cat(parts))[[rows[text] for text in texts]]
        return vectors, [tokens[text] for text in texts]
