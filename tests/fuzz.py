"""`python tests/fuzz.py PARSER SECONDS` feeds a parser mutated files. Only InputError may come."""

import gzip
import random
import sys
import tempfile
import time
import warnings
import zipfile
from pathlib import Path

import lexspec
from lexspec.data.formats.rated_pairs import read_rated_file
from lexspec.data.formats.sheets.columns import letter
from lexspec.data.formats.texts.reading import read_documents
from lexspec.data.formats.vectors import text as text_vectors

_PIECES = [
    b"\0",
    b"\n",
    b"\r",
    b" ",
    b"\t",
    b",",
    b";",
    b'"',
    b"=>",
    b"\\",
    b"#",
    b"[",
    b"{",
    b"e",
    b"-",
    b".",
    b"nan",
    b"9" * 25,
    b"\xff",
    b"\xef\xbb\xbf",
    b"synonym",
    b"word",
    b"0",
]
_LISTS = {
    "a.txt": "cheap inexpensive\nbig large huge\n",
    "b.txt": "# rules\na, b\nc, d => e\n",
    "c.csv": 'Title\nword1,word2,relation\n"a b",c,synonym\nd,e,antonym\n',
    "d.tsv": "a\tsynonym\tb\t1\nc\tantonym\td\t2\n",
    "e.json": '{"synonyms": {"a": ["b"]}, "antonyms": [["a", "c", "antonym"]]}',
}
_THESAURI = {
    "a.dat": "UTF-8\nbig|2\n(adj)|large|small (antonym)\n-|Big (x)|huge (y)\n",
    "b.obo": 'format-version: 1.2\n[Term]\nid: X:1\nname: a\nsynonym: "b \\" !" EXACT [] ! c\n',
    "c.pl": "s(1,1,'a''b',n,1,0).\ns(1,2,'c',n,1,0).\ns(2,1,'d',n,1,0).\nant(1,1,2,1).\n",
    "d.ttl": "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"
    '<x:a> s:prefLabel "a"@en ; s:altLabel "b"@en .\n',
    "e.txt": '# OpenThesaurus\na;b (c, d);"e" f\n',
    "f.json": '[{"word": "a", "synonyms": ["b"], "id": 1}]',
    "g.csv": "Word,Synonyms,Antonyms,Notes\na,b (c); d,e,1\n,f,,\n",
    "h.xlsx": {"Terms": [["Word", "Synonym"], ["a", "b"]]},
}
_GLOSSARIES = {
    "a.md": "# A\n| Acronym | Meaning |\n|-|-|\n| **VM** | v m |\n\n- a: b, c\n\n## TV (t v)\nx\n",
    "b.md": "- **VM**: virtual machine\n- a, b\n\nTV\n: tele vision\n",
    "c.yml": "a: &x [b, c]\nd: *x\ne:\n  - f\n",
    "d.yml": "nlu:\n- synonym: a\n  examples: |\n    - b\n",
    "e.json": '[{"objectID":"1","type":"oneWaySynonym","input":"a","synonyms":["b"]}]',
    "f.json": '{"synonyms":[{"id":"1","root":"a","synonyms":["b"]}]}',
    "g.txt": "a =>\n  SYNONYM(0.5): b\n  UP(1): c\n",
    "h.csv": "1,0,a\n1,1,\"['b', 'c']\"\n2,0,d\n",
    "i.txt": "VM: virtual machine\nRGB = red, green (x), blue\n",
}
_LMF = """<?xml version="1.0" encoding="UTF-8"?><LexicalResource><LexicalEntry>
<Lemma writtenForm="a"/><Sense id="s" synset="x"><SenseRelation relType="antonym" target="t"/>
</Sense><Lemma writtenForm="b"/><Sense id="t" synset="y"/></LexicalEntry><Synset id="x"
partOfSpeech="n"><SynsetRelation relType="hyponym" target="y"/></Synset></LexicalResource>"""


def _lexicon(path):
    return dict(lexspec.load_lexicon(synonyms=path).relations)


def _corpus(path):
    return lexspec.Corpus([path], min_count=1).cooccurrence()


# Each parser, with its sample files: their text, or None for saved vectors.
PARSERS = {
    "text": (lexspec.load_vectors, {"v.txt": None, "g.txt": "a 1 2e3\nb c -0.5 .4\n"}),
    "binary": (lexspec.load_vectors, {"v.bin": None}),
    "arrays": (lexspec.load_vectors, {"v.npz": None, "v.safetensors": None}),
    "archives": (
        lexspec.load_vectors,
        {"v.bin.gz": None, "v.txt.xz": None, "v.txt.bz2": None, "v.zip": "a 1 2\n"},
    ),
    "lexicon": (_lexicon, _LISTS),
    "thesauri": (_lexicon, _THESAURI),
    "glossaries": (_lexicon, _GLOSSARIES),
    "lmf": (_lexicon, {"a.xml": _LMF}),
    "rated": (
        read_rated_file,
        {"a.csv": "Title\nw1;w2;score\na;b;1,5\nc;d;2\n", "b.txt": "a b 1\nc d 2\n"},
    ),
    "corpus": (_corpus, {"a.txt": "The cat's “end”, é.\nthe cat\n", "a.txt.gz": "a b a"}),
    "documents": (
        read_documents,
        {
            "a.json": '[{"id": 1, "text": "a b"}, {"id": 2, "text": ["c"], "x": {"y": null}}]',
            "b.json": '{"a": {"title": "a", "text": "b c d"}, "b": {"text": "e"}}',
            "a.csv": 'id,text\n1,"a, b\nc"\n2,d\n',
            "a.html": "<p>a &amp; b<script>c</script><![CDATA[d]]></p>",
            "a.vrt": '<text id="a">\n<s>\na\tDT\ta\n<\tSYM\t<\n</s>\n</text>\n',
            "a.conllu": "# text = a\n1-2\ta\t_\t_\t_\t_\t_\t_\n1\tb\tb\t_\t_\t_\t_\t_\n",
        },
    ),
}


def save_workbook(path, sheets):
    """The least that makes an .xlsx file, from each sheet's name and rows."""
    names = "".join(f'<sheet name="{n}" sheetId="{i}" r:id="s{i}"/>' for i, n in enumerate(sheets))
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationship Id="s{{0}}" Type="{office}/worksheet" Target="worksheets/{{0}}.xml"/>'
    root = f'<Relationship Id="w" Type="{office}/officeDocument" Target="xl/workbook.xml"/>'
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
        archive.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="{office}"><sheets>{names}</sheets></workbook>'
        )
        links = "".join(map(link.format, range(len(sheets))))
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for number, rows in enumerate(sheets.values()):
            cells = "".join(
                f'<c r="{letter(column)}{line}" t="str"><v>{cell}</v></c>'
                for line, row in enumerate(rows, 1)
                for column, cell in enumerate(row)
                if cell
            )
            sheet = f"<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>"
            archive.writestr(f"xl/worksheets/{number}.xml", sheet)
    return path


def _sample(path, text):
    if text is None:
        lexspec.save_vectors(
            lexspec.Vectors(["a", "é", "cc"], [[1, 0.25], [-3e-9, 4], [0, 7]]), path
        )
    elif path.suffix == ".xlsx":
        save_workbook(path, text)
    elif path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("v.txt", text)
    else:
        path.write_bytes(gzip.compress(text.encode()) if path.suffix == ".gz" else text.encode())
    return path.read_bytes()


def _mutated(content, rng):
    for _ in range(rng.choice([1, 1, 2, 4, 8])):
        at, other = rng.randrange(len(content) + 1), rng.randrange(len(content) + 1)
        added = rng.choice([b"", rng.choice(_PIECES), rng.randbytes(1), content[other : other + 9]])
        content = content[:at] + added + content[at + rng.choice([0, len(added), 1, 5, 999]) :]
    return content


def fuzz(name, folder, rounds):
    """Returns how many files were read, and how many refused. `rounds` yields seeds."""
    parse, samples = PARSERS[name]
    originals = [(folder / file, _sample(folder / file, text)) for file, text in samples.items()]
    usual, read, refused = text_vectors.COMPILED_FROM_BYTES, 0, 0
    for seed in rounds:
        rng = random.Random(seed)
        path, original = rng.choice(originals)
        path.write_bytes(_mutated(original, rng))
        text_vectors.COMPILED_FROM_BYTES = usual * (seed % 2)
        try:
            with warnings.catch_warnings(action="ignore"):
                parse(path)
            read += 1
        except lexspec.InputError:
            refused += 1
        except Exception as error:
            raise AssertionError(f"{path.name}: {path.read_bytes()!r}") from error
        finally:
            text_vectors.COMPILED_FROM_BYTES = usual
    return read, refused


if __name__ == "__main__":
    deadline = time.monotonic() + float(sys.argv[2])
    seeds = iter(lambda: random.getrandbits(48) if time.monotonic() < deadline else None, None)
    with tempfile.TemporaryDirectory() as scratch:
        print(
            "{}: {:,} read, {:,} refused".format(
                sys.argv[1], *fuzz(sys.argv[1], Path(scratch), seeds)
            )
        )
