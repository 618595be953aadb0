"""Chooses the losses that a lexicon calls for, and trains a transformer by them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from torch import Tensor

from lexspec.data import Lexicon
from lexspec.data.encoders import TransformerEncoder
from lexspec.data.glossary.entries import Pair
from lexspec.models.encoders.pair_sampler import PairSampler
from lexspec.models.encoders.rounds import run_identity
from lexspec.models.encoders.settings import TeachingSettings
from lexspec.models.encoders.training.denials import Denials
from lexspec.models.encoders.training.glossary_loss import GlossaryLoss
from lexspec.models.encoders.training.keeping_loss import KeepingLoss
from lexspec.models.encoders.training.negation_loss import NegationLoss
from lexspec.models.encoders.training.student import Loss, Student
from lexspec.models.encoders.training.swap_loss import SwapLoss
from lexspec.models.encoders.training.texts import TrainingTexts
from lexspec.models.encoders.training.token_table import add_signs, fit_token_table
from lexspec.models.encoders.training.word_loss import WordLoss
from lexspec.models.protocols import Supervision


def identity_of(student: Student, lexicon: Lexicon, *more: object) -> object:
    """Return what a checkpoint of `student` on `lexicon` must agree with."""
    weights = [w.detach().float().cpu().numpy() for w in student.original.model.parameters()]
    return run_identity(student.settings, lexicon, student.texts.documents, weights), more


def taught_student(
    settings: TeachingSettings,
    encoder: TransformerEncoder,
    glossary: Sequence[Pair],
    thesaurus: Lexicon,
    documents: Sequence[str],
    supervision: Supervision | None,
) -> Student:
    """Train a copy of `encoder` on the pairs of a `glossary` and on a `thesaurus`, while it keeps
    the user's `documents`. `supervision` takes reports and names a checkpoint."""
    if glossary:
        settings = replace(
            settings, learning_rate=settings.learning_rate * settings.glossary_factor
        )
    texts = TrainingTexts(documents)
    student = Student(settings, encoder, texts)
    sampler = PairSampler.of(thesaurus, texts.documents)
    losses: list[Loss] = []
    targets: Callable[[Sequence[str], str], Tensor] = student.old
    if sampler.terms:
        fit_token_table(settings, student, sampler)
        if settings.words:
            losses.append(WordLoss(settings, student, sampler, thesaurus))
        if settings.swaps:
            losses.append(SwapLoss(student, sampler, settings.swaps, settings.swap_weight))
        if settings.negations and (denials := Denials(sampler, texts)).opposites:
            losses.append(negation := NegationLoss(settings, student, denials))
            targets = negation.targets
            add_signs(student, denials.signs, settings.sign_size)
    if glossary:
        losses.append(GlossaryLoss(settings, student, glossary))
    if losses and settings.sentences + settings.passages:
        losses.append(KeepingLoss(settings, student, targets))
    if losses:
        student.train(losses, supervision, lambda: identity_of(student, thesaurus, glossary))
    return student
