"""Gentle diffusion, the recommended model. docs/new-models.md has its equations."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Literal, TypeAlias

import numpy as np
from pydantic import Field
from scipy import sparse, special

from lexspec.data import Floats, Lexicon, Sparse, Vectors, unit_rows
from lexspec.data.base.arrays import centered, entry_rows, pair_matrix, with_values, without
from lexspec.data.base.errors import unknown_name
from lexspec.data.base.messages import say
from lexspec.data.base.settings import NonNegative, Real, Share, field_names
from lexspec.data.lexicons.forms import language_of, languages
from lexspec.models.base.memo import remember
from lexspec.models.baselines.whiten import center_of
from lexspec.models.catalog import defaults_from
from lexspec.models.gentle.counterparts import Counterparts
from lexspec.models.gentle.listed import edit_listed
from lexspec.models.gentle.settle import Goals, separate_antonyms
from lexspec.models.gentle.terms import Terms
from lexspec.models.graph.diffusion import Diffusion, State
from lexspec.models.graph.signed_graph import RelationWeights
from lexspec.models.kernels.backend import backend_for, pair_dots, sparse_product
from lexspec.models.maps.families import Families, ParentLinks
from lexspec.models.maps.moves import Moves, are_names, shifted
from lexspec.models.maps.word_map import WordMap
from lexspec.models.protocols import Term

Cosine: TypeAlias = Annotated[float, Field(ge=-1, le=1)]

SHORT_LIST_WORDS = 5000
SHORT_LIST_PAIRS = 20_000

_PUSHES = 3
_FOR_SHORT_LISTS = ("synonym_cosine", "antonym_cosine", "guard")
_FOR_BOTH = ("scope", "device", "language", "form_cosine", *field_names(RelationWeights))


@dataclass(frozen=True, kw_only=True)
@defaults_from("diffusion_gentle")
class GentleDiffusion(Diffusion):
    """Moves words no more than the lexicon calls for, in one of two ways.

    `scope=listed` suits a short list. Each pair turns until it reaches a target cosine, the words'
    forms follow, and no other word moves.

    `scope=all` suits a thesaurus. A lemma and its forms become one node of `Diffusion`, and
    synonyms that the input puts far apart count less. Listed families make part of the resulting
    move, and a map moves the others.
    """

    takes_lazy_vectors: ClassVar[bool] = True

    scope: Literal["auto", "listed", "all"]
    language: str
    form_cosine: Cosine

    synonym_cosine: Cosine
    antonym_cosine: Cosine
    guard: Share

    share: Share
    map_share: Share
    name_share: Share
    antonym_push: NonNegative
    counterpart_cosine: Cosine | None
    half_weight: NonNegative
    name_half_weight: NonNegative
    pool: NonNegative
    form_offset: Share
    sense_floor: Share
    sense_threshold: Real

    def __post_init__(self) -> None:
        if self.language != "auto" and self.language not in languages():
            raise unknown_name("language", self.language, ["auto", *languages()])

    def scope_for(self, lexicon: Lexicon) -> Literal["listed", "all"]:
        """Return the scope to use for `lexicon`: `auto` means `listed` if the lexicon is short."""
        if self.scope != "auto":
            return self.scope
        if any(lexicon.strengths(name).nnz > 2 * SHORT_LIST_PAIRS for name in self.reads):
            return "all"
        degrees = np.diff(lexicon.union(self.reads).indptr)
        few_words = np.count_nonzero(degrees) <= SHORT_LIST_WORDS
        return "listed" if few_words and degrees.sum() <= 2 * SHORT_LIST_PAIRS else "all"

    def scope_note(self, lexicon: Lexicon) -> str:
        """Say so if `lexicon` is short enough that only its own words move."""
        if self.scope != "auto" or self.scope_for(lexicon) != "listed":
            return ""
        return "a short list: only its words and their forms move; model.scope=all moves every word"

    def unused_settings(self, lexicon: Lexicon) -> list[str]:
        """Return the settings that have no effect in the scope that `lexicon` gets."""
        if self.scope_for(lexicon) == "all":
            return list(_FOR_SHORT_LISTS)
        used = (*_FOR_BOTH, *_FOR_SHORT_LISTS)
        return [name for name in field_names(self) if name not in used or name == "strength_power"]

    def usable_terms(self, vectors: Vectors, lexicon: Lexicon) -> list[str]:
        """Return the terms of `lexicon` that take part although `vectors` lacks them."""
        return self._terms(vectors, lexicon, {}).words

    def specialize_and_map(
        self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]
    ) -> tuple[Vectors, WordMap]:
        terms = self._terms(vectors, lexicon, memo)
        graph = self._graph(terms, memo)
        if self.scope_for(lexicon) == "listed" or not graph.nnz:
            return self._edit(terms, graph, memo)
        families, state = self._family_graph(terms, graph, memo)
        word_map = self._family_map(families, state, memo)
        del state
        assert word_map.moves is not None
        return word_map.moves.apply(vectors, word_map, families, backend_for(self.device)), word_map

    def explain(self, vectors: Vectors, lexicon: Lexicon, left: int, right: int) -> list[Term]:
        """Split the new cosine of two rows into the input cosine and what each word's move adds."""
        return self.explain_moves(vectors, self.specialize(vectors, lexicon), left, right)

    def explain_moves(self, before: Vectors, after: Vectors, left: int, right: int) -> list[Term]:
        """Return the input cosine of the rows `left` and `right`, and what each word's move from
        `before` to `after` adds to it. What the two moves do together is shared evenly."""
        old, new = (unit_rows(side.matrix[[left, right]]) for side in (before, after))
        moves = new - old
        halfway = (new + old) / 2
        return [
            Term("the input cosine", float(old[0] @ old[1])),
            Term(f"the move of {before.words[left]}", float(moves[0] @ halfway[1])),
            Term(f"the move of {before.words[right]}", float(moves[1] @ halfway[0])),
        ]

    def _language(self, vectors: Vectors, memo: dict[str, Any]) -> str:
        if self.language != "auto":
            return self.language
        return remember(memo, "language", lambda: language_of(vectors.words))

    def _terms(self, vectors: Vectors, lexicon: Lexicon, memo: dict[str, Any]) -> Terms:
        """Find the lexicon's phrases and, in a short list, its unknown words.

        An unknown word links its synonyms to each other. A thesaurus already lists those pairs.
        """
        least = 2 if self.scope_for(lexicon) == "listed" else None
        return remember(
            memo, f"terms {least}", lambda: Terms.of(vectors, lexicon, least_partners=least)
        )

    def _graph(self, terms: Terms, memo: dict[str, Any]) -> Sparse:
        """Return the signed graph, whose row i holds the pairs that move word i."""
        graph = self.signed_graph(terms.vectors, terms.lexicon, memo)
        rules = terms.lexicon.one_way
        if not rules.nnz:
            return graph
        return without(graph, without(sparse.csr_array(rules.T), terms.lexicon.antonyms))

    def _edit(self, terms: Terms, graph: Sparse, memo: dict[str, Any]) -> tuple[Vectors, WordMap]:
        vectors = terms.vectors
        language = self._language(vectors, memo)
        goals = Goals(self.synonym_cosine, self.antonym_cosine)
        rows, shifts, forms = edit_listed(
            terms, graph, goals, self.guard, language, self.form_cosine, backend_for(self.device)
        )
        if graph.nnz and not shifts.any():
            say(
                "no word moved: every pair is already as near, or as far, as it should be",
                once=True,
            )
        moves = Moves(
            words=[vectors.words[row] for row in rows.tolist()],
            shifts=shifts,
            only_listed=True,
            forms=forms,
            language=language,
            form_cosine=self.form_cosine,
        )
        no_trend = WordMap.fit(vectors.matrix[:0], vectors.matrix[:0])
        return shifted(vectors, rows, shifts), replace(no_trend, moves=moves)

    def _family_graph(
        self, terms: Terms, graph: Sparse, memo: dict[str, Any]
    ) -> tuple[Families, State]:
        """Return the families, and the first state of a diffusion over their heads and the
        phrases."""
        vectors = terms.vectors
        listed = np.union1d(entry_rows(graph), graph.indices)
        self._require_memory(vectors, len(listed), graph.nnz)
        language = self._language(vectors, memo)
        center = remember(memo, f"center {self.reads}", lambda: center_of(terms.points(listed)))
        links = remember(
            memo,
            f"forms {language} {self.reads}",
            lambda: ParentLinks.of(vectors, language, center),
        )
        phrases = np.arange(len(vectors), graph.shape[0])
        left, right = entry_rows(graph), graph.indices
        heads = np.r_[links.heads(self.form_cosine), phrases]
        # A form that is listed as an antonym of its own family leaves the family.
        separate = left[(graph.data < 0) & (heads[left] == heads[right])]
        families = Families(vectors, links.heads(self.form_cosine, separate))
        heads = np.r_[families.heads, phrases]

        between = heads[left] != heads[right]
        ends = np.array([heads[left[between]], heads[right[between]]])
        seen, positions = np.unique(ends, return_inverse=True)
        movers, partners = positions.reshape(2, -1)
        graph = pair_matrix(movers, partners, (len(seen), len(seen)), graph.data[between])
        is_word = seen < len(vectors)
        start = np.vstack(
            [
                families.pooled(seen[is_word], center, self.pool),
                centered(terms.points(seen[~is_word]), center),
            ]
        )
        graph = with_values(graph, self._scaled(graph).data * self._sense_weights(graph, start))
        return families, State(seen, center, start, graph, start)

    def _sense_weights(self, graph: Sparse, points: Floats) -> Floats:
        """Return a factor for each entry that is low for synonyms that the input puts far apart.

        Such a pair, like `kale` and `money`, is about a sense that these vectors do not have.
        """
        backend = backend_for(self.device)
        cosines = backend.pair_dots(backend.put(points), entry_rows(graph), graph.indices)
        evidence = special.expit(cosines / _random_cosine_size(points) - self.sense_threshold)
        return np.where(graph.data > 0, self.sense_floor + (1 - self.sense_floor) * evidence, 1)

    def _family_map(self, families: Families, state: State, memo: dict[str, Any]) -> WordMap:
        vectors = families.vectors
        language = self._language(vectors, memo)
        backend = backend_for(self.device)
        counterparts = None
        if self.counterpart_cosine is not None:
            counterparts = Counterparts.of(state.start, state.graph, self.counterpart_cosine)
            state = replace(state, graph=counterparts.without_pushes(state.graph))
        start = backend.put(separate_antonyms(state.start, state.graph))
        ends = backend.get(
            self._advance(replace(state, start=start, current=start), backend, self.steps).current
        )
        count = int(np.searchsorted(state.seen, len(vectors)))
        rows = state.seen[:count]
        starts = state.start[:count]
        word_map = WordMap.fit(
            starts,
            ends[:count],
            weights=np.sqrt(np.diff(state.graph.indptr)[:count]),
            gain=self.map_gain,
            device=self.device,
        ).as_ridge(self.map_sharpness, self.device)
        names = np.zeros(len(ends), bool)
        names[:count] = are_names(vectors.words, rows, language)
        taken = state.start + self._shares(state.graph, names)[:, None] * (ends - state.start)
        taken = self._push_antonyms_apart(taken, state.graph)
        if counterparts:
            taken = counterparts.parted(taken)
        moves = Moves(
            words=[vectors.words[row] for row in rows.tolist()],
            shifts=taken[:count] - starts,
            only_listed=False,
            language=language,
            form_cosine=self.form_cosine,
            share=self.map_share,
            name_share=self.name_share,
            pool=self.pool,
            form_offset=self.form_offset,
        )
        return replace(word_map, center=state.center, moves=moves)

    def _push_antonyms_apart(self, points: Floats, graph: Sparse) -> Floats:
        """Push apart the antonyms whose cosine is still positive after their partial move."""
        points = unit_rows(points, out=points)
        opposed = with_values(graph.copy(), np.minimum(graph.data, 0))
        opposed.eliminate_zeros()
        rows = entry_rows(opposed)
        for _ in range(_PUSHES if self.antonym_push and opposed.nnz else 0):
            cosines = pair_dots(points, rows, opposed.indices)
            pushes = self.antonym_push * opposed.data * np.maximum(cosines, 0)
            pushes /= np.maximum(-2 * np.bincount(rows, pushes, len(points)), 1)[rows]
            points += sparse_product(with_values(opposed, pushes), points)
            unit_rows(points, out=points)
        return points

    def _shares(self, graph: Sparse, names: np.ndarray) -> Floats:
        """Return the share of its move that each node makes, which grows with its pairs' weight."""
        weights = np.bincount(entry_rows(graph), np.abs(graph.data), len(names))
        halves = np.where(names, self.name_half_weight, self.half_weight)
        return np.asarray(self.share * weights / (weights + halves + 1e-30), np.float32)


def _random_cosine_size(points: Floats) -> float:
    """Return the root mean square cosine between different words."""
    sample = points[:: len(points) // 512 + 1]
    squares = np.square(sample @ sample.T)[~np.eye(len(sample), dtype=bool)]
    return float(np.sqrt(max(squares.mean() if squares.size else 0, 1 / points.shape[1])))
