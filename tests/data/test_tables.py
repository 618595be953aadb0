"""Plain tables: the right pairs or a refusal that names a flag, and the flags themselves."""

import csv
import io
import random

import pytest

import lexspec
from lexspec import InputError, InputWarning, load_lexicon
from lexspec.data.formats.rated_pairs import read_rated_file

from fuzz import save_workbook

pytestmark = pytest.mark.filterwarnings("ignore::lexspec.InputWarning")

HEADINGS = {
    "word": ["Word", "term", "HEADWORD", "Wort", "mot", "単語", "Entry", "col1", "Product"],
    "synonym": ["Synonym(s)", "synonyms", "Synonyme", "Sinónimos", "Same as", "proche", "類義語"],
    "antonym": [
        "Antonyms",
        "opposite",
        "Антонимы",
        "Gegenteil",
        "Not synonyms",
        "vs",
        "対義語",
    ],
}
UNCLEAR = {"proche", "Not synonyms", "vs"}  # these do not tell a reader which relation they head
EXTRAS = {
    "Notes": lambda rng: rng.choice(["", "ask Ops, then decide", "checked"]),
    "ID": lambda rng: str(rng.randrange(999)),
    "Team": lambda rng: rng.choice(["Web", "Ops"]),
    "bemerkung": lambda rng: rng.choice(["", "gut", "alt"]),
    "Datum": lambda rng: f"2024-05-{rng.randrange(10, 28)}",
}
TITLES = [[], [], [["Our list"]], [["Synonyms, May 2024"], []], [["Export", "3 May"]], [["liste"]]]


def read(tmp_path, text, name="a.csv", flag="synonyms", **options):
    (tmp_path / name).write_text(text, "utf-8")
    return load_lexicon(**{flag: tmp_path / name}, **options)


def signed(lexicon):
    return tuple({"-".join(sorted(p)) for p in lexicon.pairs(r)} for r in ("synonym", "antonym"))


def random_table(rng):
    """Its text, its synonyms and antonyms, and the `--columns` that describes it."""
    words = iter(
        dict.fromkeys("".join(rng.choices("bdfgkmptaeiou", k=rng.randint(5, 8))) for _ in range(99))
    )
    roles = [*HEADINGS, *rng.sample(sorted(EXTRAS), rng.choice([0, 0, 1, 2]))]
    if rng.random() < 0.5:
        rng.shuffle(roles)
    heading = [rng.choice(HEADINGS.get(role, [role])) for role in roles]
    rows = []
    expected = (set(), set())
    for line in range(rng.randint(1, 12)):
        head = next(words)
        cells = {"word": head}
        for role, pairs in zip(("synonym", "antonym"), expected, strict=True):
            listed = [next(words) for _ in range(rng.choice([0, 1, 1, 2]) if line else 1)]
            cells[role] = rng.choice([", ", ";"]).join(listed)
            pairs |= {"-".join(sorted([head, word])) for word in listed}
        rows.append([cells[role] if role in cells else EXTRAS[role](rng) for role in roles])
    out = io.StringIO()
    csv.writer(out, delimiter=rng.choice(",;\t|")).writerows([*rng.choice(TITLES), heading, *rows])
    return out.getvalue(), expected, {role: heading[roles.index(role)] for role in HEADINGS}


def test_any_table_gives_the_right_pairs_or_is_refused(tmp_path):
    clear = []
    for seed in range(240):
        rng = random.Random(seed)
        text, expected, columns = random_table(rng)
        name = rng.choice(["a.csv", "a.txt"])
        try:
            found = signed(read(tmp_path, text, name))
        except InputError as error:
            assert "--columns" in str(error), text
            assert signed(read(tmp_path, text, name, columns=columns)) == expected, text
            found = None
        assert found in (expected, None), text
        if UNCLEAR.isdisjoint(columns.values()):
            clear.append(found is not None)
    assert sum(clear) >= 0.9 * len(clear) > 100


@pytest.mark.parametrize(
    "text",
    [
        "Mot;Synonymes;Antonymes\nbig;large;small\n",
        ",Synonyms,Antonyms\nbig,large,small\n",
        "Source,Word,Synonym,Opposites\nroget,big,large,small\n",
        "Word,Synonym,Type\nbig,large,synonym\n,small,antonym\n",
        "Word,Related,Relation\nbig,large,synonym\nbig,small,antonym\n",
        'Word,Synonyms\nbig,"large (formal, rare), small (antonym)"\n',
        "Word,Synonym,Antonym\nbig,large,-\nWord,Synonym,Antonym\nbig,n/a,small\n",
        'Word,Synonym,Antonym,Notes\nbig,large,small,"one, two\nthree"\n',
        '[{"word": "big", "synonyms": ["large"], "antonyms": ["small"], "id": 7}]',
        '{"big": {"synonyms": ["large"], "antonyms": ["small"]}}',
        '[["word", "synonym", "antonym"], ["big", "large", "small"]]',
    ],
)
def test_antonyms_stay_antonyms(tmp_path, text):
    assert signed(read(tmp_path, text)) == ({"big-large"}, {"big-small"})


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.csv", "Wort,Synonym,Andersrum\ngroß,riesig,klein\n", 1),
        ("a.csv", "Begriff,Andersrum\ngroß,klein\n", 1),
        ("a.csv", "Word,Not synonyms\nbig,small\n", 1),
        ("a.csv", "Word 1,Word 2,Art\nbig,large,gleich\nbig,small,anders\n", 1),
        ("a.csv", "Word,Synonyms,Antonyms\nbig,large,huge,small\n", 2),
        ("a.csv", "Word,Synonym,,Word,Antonym\nbig,large,,hot,cold\n", 1),
        ("a.csv", "Word,Synonym\nbig,large\nWord,Antonym\nbig,small\n", 3),
        ("a.csv", "Word,Synonym\nbig,large\n\nWort,Gegenteil\nbig,small\n", 4),
        ("a.csv", "big,large\nbig,huge\nbig,small,antonym\n", 3),
        ("a.csv", "big,large\nword,antonym\nbig,small\n", 2),
        ("a.txt", "Synonyms:\nbig, large\n\nAntonyms:\nbig, small\n", 4),
        ("a.txt", "big large\nOpposites\nbig small\n", 2),
        ("a.txt", "Mot, Proche, Contraire\ngrand, gros, petit\n", 1),
        ("a.txt", "big != small\nquick != slow\n", 1),
    ],
)
def test_two_readings_are_refused_with_a_flag(tmp_path, name, text, line):
    with pytest.raises(InputError, match=rf"line {line}\b.*--(columns|layout)"):
        read(tmp_path, text, name)


def test_a_column_of_signs_is_no_weight(tmp_path):
    with pytest.raises(InputError, match="may tell synonyms from antonyms"):
        read(tmp_path, "big\tlarge\t0\nbig\tsmall\t1\n")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "big,large,huge\nquick,fast,\n"),
        ("a.csv", "big,large;huge\nquick,fast;\n"),
        ("a.csv", "big,large\n,huge\nquick,fast\n"),
        ("a.csv", "Word,Synonym,Owner,Team\nbig,large|huge,ann,Ops\nquick,fast,bob,Web\n"),
        ("a.txt", "big = large, huge\nquick = fast\n"),
        ("a.txt", "My list of words\nbig large huge\nquick fast\n"),
    ],
)
def test_ordinary_tables_need_no_flag(tmp_path, name, text):
    assert signed(read(tmp_path, text, name)) == ({"big-large", "big-huge", "fast-quick"}, set())


def test_a_stray_quotation_mark_between_spaces_is_a_word(tmp_path):
    lexicon = read(tmp_path, 'inch "\n"low cost" cheap\n', "a.txt")
    assert lexicon.pairs("synonym") == [("inch", '"'), ("low cost", "cheap")]


def test_the_reading_says_what_was_done(tmp_path):
    lexicon = read(tmp_path, "Ours\n\nWord,Synonyms,Antonyms,Notes\nbig,large,small,ok\n")
    assert "heading in line 3: word, synonym, antonym; title in line 1; ignored: Notes" in (
        lexicon.align(["big"]).reading
    )
    assert "no heading, so line 1 is words ('grand', 'gros')" in (
        read(tmp_path, "grand,gros\n").reading
    )


@pytest.mark.parametrize(
    "columns",
    [
        "word=Wort,synonym=ähnlich,antonym=Gegenteil, falls bekannt",
        "word=B,synonym=A,antonym=C",
        "word=2,synonyms=Ähnlich,antonym=3,heading=1",
        {"word": "Wort", "synonym": [1], "antonym": "C"},
    ],
)
def test_columns_by_heading_or_position(tmp_path, columns):
    text = 'Ähnlich,Wort,"Gegenteil, falls bekannt"\nlarge,big,small\n'
    assert signed(read(tmp_path, text, columns=columns)) == ({"big-large"}, {"big-small"})


def test_layouts(tmp_path):
    text = "aa;bb (derb);cc\ndd;ee;ff\n"
    assert len(read(tmp_path, text, layout="lists").pairs("synonym")) == 4
    groups = read(tmp_path, text, layout="groups")
    assert groups.strengths("synonym").toarray()[:3, :3].tolist() == [
        [0, 0.5, 1],
        [0.5, 0, 0.5],
        [1, 0.5, 0],
    ]
    assert read(tmp_path, "# OpenThesaurus\n" + text).fingerprint == groups.fingerprint
    assert signed(read(tmp_path, "head,opposite\n", columns="heading=0"))[0] == {"head-opposite"}


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("a,b\n", {"columns": "word=A,synonym=Like"}, "no one row has"),
        ("a1,b1\n", {"columns": "word=A,synonym=C"}, "no such column"),
        ("a,b\n", {"columns": "word=A,synonm=B"}, "Did you mean 'synonym'"),
        ("a,b\n", {"columns": "word=A"}, "and another"),
        ("a,b\n", {"columns": "sheet=X"}, "no workbook"),
        ("a => b\n", {"columns": "word=A,synonym=B"}, "is for tables"),
        ("a => b\n", {"layout": "groups"}, "does not fit"),
        ("a,b\n", {"layout": "obo"}, "with --layout obo"),
        ("a,b\n", {"layout": "group"}, "Did you mean 'groups'"),
        ("a,b\n", {"layout": "groups", "flag": "antonyms"}, "holds antonyms"),
    ],
)
def test_an_override_that_fits_no_file_is_refused(tmp_path, text, options, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text, **options)


def test_an_override_spares_the_files_that_it_does_not_fit(tmp_path):
    (tmp_path / "no.csv").write_text("hot,cold\nhot,cool,icy\n")
    for options in ({"layout": "groups"}, {"columns": "word=A,synonym=B"}):
        lexicon = read(tmp_path, "big,large\n", antonyms=tmp_path / "no.csv", **options)
        assert signed(lexicon) == ({"big-large"}, {"cold-hot", "cool-hot", "hot-icy"})
    with pytest.raises(InputError, match="none is given"):
        load_lexicon("wordnet", layout="groups")


def test_workbooks(tmp_path):
    sheets = {"Read me": [["Ask Ops"]], "Synonyms": [["big", "large"]]}
    path = save_workbook(tmp_path / "a.xlsx", {**sheets, "Opposites": [["big", "small"]]})
    assert signed(load_lexicon(synonyms=path)) == ({"big-large"}, {"big-small"})
    save_workbook(path, {**sheets, "Andersrum": [["big", "small"]]})
    with pytest.raises(InputError, match=r"Andersrum names no relation.*--columns sheet="):
        load_lexicon(synonyms=path)
    assert signed(load_lexicon(antonyms=path, columns="sheet=Andersrum")) == (set(), {"big-small"})
    save_workbook(path, {**sheets, "Rated": [["big", "large", "9.5"]]})
    assert read_rated_file(path).pairs == [("big", "large")]
    save_workbook(path, {"Stray": [["a", "b"], *[[]] * 9999, [""] * 9999 + ["x"]]})
    with pytest.raises(InputError, match="clear the stray ones"):
        load_lexicon(synonyms=path)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ('"Stop, now.","He said ""go; fast"".",4.5\n"""Hi, Bo",Yes.,1\n', None),
        ('Stop, now.\tHe said "go; fast".\t4.5\n"Hi, Bo\tYes.\t1\n', None),
        (
            'Satz 1|Satz 2|Wert\nStop, now.|He said "go; fast".|4,5\n"""Hi, Bo"|Yes.|1\n|No.|2\n',
            None,
        ),
        (
            'news\t7\t4.5\tStop, now.\tHe said "go; fast".\nnews\t8\t1\t"Hi, Bo\tYes.\n',
            "word=D,word=E,score=C",
        ),
    ],
)
def test_rated_sentences(tmp_path, text, columns):
    (tmp_path / "a.txt").write_text(text)
    rated = read_rated_file(tmp_path / "a.txt", columns=columns)
    assert rated.pairs == [("Stop, now.", 'He said "go; fast".'), ('"Hi, Bo', "Yes.")]
    assert rated.ratings.tolist() == [4.5, 1]
    assert "word, word" in rated.reading


def test_rated_pairs_in_doubt(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("p1,big,large,9\np2,hot,cold,1\n")
    with pytest.raises(InputError, match="--columns word=B"):
        read_rated_file(path)
    path.write_text("big,large,9\nhot,,1\n")
    with pytest.warns(InputWarning, match="1 lines with an empty word: '2'"):
        assert read_rated_file(path).pairs == [("big", "large")]


def test_a_stray_tab_is_no_separator(tmp_path):
    (tmp_path / "ours.csv").write_text("big,\tlarge\nquick,fast\n")
    pairs = lexspec.load_lexicon(synonyms=tmp_path / "ours.csv").pairs("synonym")
    assert sorted(map(sorted, pairs)) == [["big", "large"], ["fast", "quick"]]
