# The joint paper's own lists of WordNet's pairs, one for each of its eight relations.
name: jointreps
