"""The model that runs when none is named."""

from collections.abc import Collection

from lexspec.data.base.settings import field_names
from lexspec.models.catalog import model_card

_TEACHERS = {"static": "teach_static", "transformer": "teach_transformer"}


def default_model(kind: str, for_words: str, settings: Collection[str] = ()) -> str:
    """By the input's `kind`. A static model's tokens are words too, so `settings` that only
    the model `for_words` has still choose that one."""
    if kind == "words":
        return for_words
    teacher = _TEACHERS[kind]
    if kind == "static" and not set(settings) <= set(field_names(model_card(teacher).kind)):
        return for_words
    return teacher
