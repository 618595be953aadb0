"""A tagged corpus's words, picked line by line."""

import re

NO_LEMMA = ("", "_", "<unknown>", "@card@", "@ord@")


def sentences(text, numbered, lemmas):
    found = [[]]
    covered = 0
    for line in text.splitlines():
        cells = line.split("\t")
        if not line or re.match(r"</?(s|p|text|doc)[ >][^\t]*$", line):
            found.append([])
            covered = 0
        if len(cells) == 1:
            continue
        if numbered:
            number, *cells = cells
            if "-" in number and not lemmas:
                covered = int(number.split("-")[1])
            elif not number.isdigit() or int(number) <= covered:
                continue
        lemma = cells[1 if numbered else 2]
        found[-1].append(
            (lemma if lemmas and lemma not in NO_LEMMA else cells[0]).replace(" ", "_")
        )
    return [words for words in found if words]
