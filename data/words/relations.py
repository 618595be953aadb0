"""The relations that a lexicon can hold, and which count as synonymy or antonymy."""

from collections.abc import Callable, Iterator, Mapping

from lexspec.data.base.arrays import Sparse

SYNONYM_LIKE = ("synonym", "similar", "verb_group", "hypernym", "paraphrase")
ANTONYM_LIKE = ("antonym", "indirect_antonym", "thesaurus_antonym")
SIGNED = SYNONYM_LIKE + ANTONYM_LIKE

# The pair (a, b) reads "b is a's hypernym", and so on.
DIRECTED = (
    "hypernym",
    "hyponym",
    "transitive_hypernym",
    "member_holonym",
    "member_meronym",
    "part_holonym",
    "part_meronym",
)
RELATIONS = tuple(dict.fromkeys((*SIGNED, *DIRECTED, "derivation")))


class LazyMatrices(Mapping[str, Sparse]):
    """Named matrices, each built when first read: most models use few of WordNet's relations."""

    def __init__(self, names: tuple[str, ...], build: Callable[[str], Sparse]) -> None:
        self._names = names
        self._build = build
        self._built: dict[str, Sparse] = {}

    def __getitem__(self, name: str) -> Sparse:
        if name not in self._names:
            raise KeyError(name)
        if name not in self._built:
            self._built[name] = self._build(name)
        return self._built[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __reduce__(self) -> tuple[type, tuple[dict[str, Sparse]]]:
        return dict, (dict(self),)
