paper: >-
  Bollegala, Alsuhaibani, Maehara and Kawarabayashi, "Joint Word Representation Learning using a
  Corpus and a Semantic Lexicon", AAAI 2016
tokens: 2000000000 # ukWaC

settings: # as joint_glove names them; lam is tuned for each relation, and did well above 10,000
  dim: 300
  epochs: 20
  window: 10
  x_max: 100.0
  power: 0.75
  lam: 10000.0
  learning_rate: 0.01
  start: paper
  accumulators: coordinate
  strength_power: 0.0
  pairs: all
  add_context: true

table1: # RG, MC, RW, SCWS, MEN, semantic, syntactic, total, SemEval
  corpus_only: [75.23, 63.98, 27.08, 46.0, 69.33, 61.49, 66.00, 63.95, 37.98]
  synonym: [78.66, 70.19, 27.31, 47.05, 70.90, 61.46, 69.33, 65.76, 38.65]
  antonym: [76.94, 64.17, 27.30, 46.44, 69.73, 61.64, 66.66, 64.38, 38.01]
  hypernym: [77.59, 67.13, 26.38, 45.54, 69.87, 61.22, 68.89, 65.41, 38.21]
  hyponym: [76.60, 63.24, 26.55, 45.70, 69.72, 61.38, 68.28, 65.15, 38.30]
  member_holonym: [76.81, 63.21, 27.43, 46.04, 69.52, 61.69, 66.36, 64.24, 37.95]
  member_meronym: [77.01, 62.23, 27.39, 46.11, 69.63, 61.61, 66.31, 64.17, 37.98]
  part_holonym: [78.52, 68.41, 27.32, 46.50, 70.07, 61.44, 67.34, 64.66, 38.07]
  part_meronym: [77.86, 66.91, 27.61, 46.79, 70.05, 61.66, 67.11, 64.63, 38.29]

table2: # RG, MEN, semantic, syntactic; the paper quotes the first four rows from their own papers
  RCM: [47.1, 50.1, null, 29.9]
  R-NET: [null, null, 32.64, 43.46]
  C-NET: [null, null, 37.07, 40.06]
  RC-NET: [null, null, 34.36, 44.42]
  retrofitted CBOW: [57.7, 60.5, 36.65, 52.5]
  retrofitted skip-gram: [74.5, 65.7, 45.29, 65.65]
  retrofitted corpus only: [78.6, 67.3, 61.11, 68.14]
  joint, synonyms: [78.7, 70.9, 61.46, 69.33]

# Each empirical claim of the paper, in our words, under the page that tests it. The tests and
# `needs` are explained in docs/reproducing.md.
claims:
  joint_table1:
  - section: "4"
    claim: Most relations improve on the corpus alone
    test:
      kind: mostly_higher
      compare:
        synonym: [corpus_only]
        antonym: [corpus_only]
        hypernym: [corpus_only]
        hyponym: [corpus_only]
        member_holonym: [corpus_only]
        member_meronym: [corpus_only]
        part_holonym: [corpus_only]
        part_meronym: [corpus_only]
  - section: "4, 5"
    claim: The gain from synonyms is significant on RG, MC, SCWS, MEN, the syntactic analogies and SemEval (by our reading of its tests, the paper's own correlations do not show this)
    test:
      kind: significant
      compare: {synonym: [corpus_only]}
      benchmarks: [rg, mc, scws, men, google_syntactic, semeval2012]
    needs: large_corpus
  - section: "4"
    claim: Synonyms do well on every benchmark
    test: {kind: not_lower, compare: {synonym: [corpus_only]}}
    needs: large_corpus
  - section: "4"
    claim: Synonyms are the best relation overall
    test: {kind: best_most_often, row: synonym}
    needs: large_corpus
  - section: "4"
    claim: Of the other relations, part holonyms are best on RW (so the text; in the paper's table, part meronyms are)
    test: {kind: best, row: part_holonym, without: [corpus_only, synonym], benchmarks: [rw]}
    needs: large_corpus
  - section: "4"
    claim: Of the other relations, member holonyms are best on the semantic analogies
    test: {kind: best, row: member_holonym, without: [corpus_only, synonym], benchmarks: [google_semantic]}
    needs: large_corpus
  - section: "4"
    claim: Meronyms and holonyms help especially with rare words
    test:
      kind: higher
      compare:
        member_holonym: &others [corpus_only, synonym, antonym, hypernym, hyponym]
        member_meronym: *others
        part_holonym: *others
        part_meronym: *others
      benchmarks: [rw]
    needs: large_corpus
  - section: "4"
    claim: The lexicon can raise RW significantly (by our reading of its tests, the paper's own scores do not show this)
    test: {kind: any_significant, than: corpus_only, benchmarks: [rw]}
    needs: large_corpus
  - section: "4"
    claim: Not every relation helps every task, for hypernyms and hyponyms lower RW and SCWS
    test: {kind: higher, compare: {corpus_only: [hypernym, hyponym]}, benchmarks: [rw, scws]}
    needs: large_corpus
  - section: "4"
    claim: A lambda above 10,000 does well with every relation
    test: {kind: large_lambda_does_well, lambdas: [20000.0, 100000.0], points: 1}
    needs: large_corpus
  - section: "3"
    claim: 20 epochs are enough to converge
    untested: No cell trains for longer.
  - section: "3"
    claim: Under 0.03% of a typical co-occurrence matrix is nonzero; ukWaC's has 434,826 words and 58.5 million nonzeros
    untested: The cells do not record the number of nonzeros.
  - section: "3"
    claim: Training 300 dimensions on ukWaC takes under 50 minutes on 32 cores
    untested: It is a time for the authors' program and machine.

  joint_table2:
  - section: "4"
    claim: The joint method has the best score on every benchmark
    test: {kind: best, row: "joint, synonyms"}
    needs: large_corpus
  - section: "1, 4, 5"
    claim: On MEN and both kinds of analogy, the joint method's lead over every earlier method is significant (by our reading of its tests, the paper's own scores do not show this for every method)
    test:
      kind: significant
      compare:
        "joint, synonyms": [RCM, R-NET, C-NET, RC-NET, retrofitted CBOW, retrofitted skip-gram, retrofitted corpus only]
      benchmarks: [men, google_semantic, google_syntactic]
    needs: large_corpus
  - section: "2, 4"
    claim: Learning jointly beats retrofitting the same trainer's vectors
    test:
      kind: higher
      compare: {"joint, synonyms": [retrofitted corpus only]}
      benchmarks: [men, google_semantic, google_syntactic]
    needs: large_corpus
  - section: "4"
    claim: On RG, retrofitting scores about the same as the joint method
    test: {kind: close, compare: {"joint, synonyms": [retrofitted corpus only]}, benchmarks: [rg], points: 2}
    needs: large_corpus

  joint_figure1:
  - section: "1, 4, 5"
    claim: The scores are fairly stable over a wide range of dimensions
    test: {kind: close, compare: {50: [300], 100: [300], 200: [300], 500: [300]}, points: 5}
  - section: "4"
    claim: 100 dimensions already beat the corpus alone, which has 300
    test: {kind: higher, compare: {100: [corpus_only]}}
  - section: "4"
    claim: RG, MC and MEN rise with the dimension at first
    test: {kind: higher, compare: {300: [50]}, benchmarks: [rg, mc, men]}
    needs: large_corpus
  - section: "4"
    claim: The rise of RG, MC and MEN ends at 300 dimensions
    test: {kind: higher, compare: {300: [500]}, benchmarks: [rg, mc, men], margin: 1}
    needs: large_corpus
  - section: "4"
    claim: More dimensions never lower a score
    test: {kind: not_lower, compare: {100: [50], 200: [100], 300: [200], 500: [300]}}
    needs: large_corpus
  - section: "4"
    claim: The other relations and benchmarks depend on the dimension in the same way
    untested: The paper shows no scores for them, and lexspec does not compare them.

  joint_figure2:
  - section: "4"
    claim: The lexicon raises MEN on the whole corpus and on a tenth of it
    test:
      kind: higher
      compare:
        synonym: [corpus_only]
        part_holonym: [corpus_only]
        synonym_tenth: [corpus_only_tenth]
        part_holonym_tenth: [corpus_only_tenth]
  - section: "1, 4, 5"
    claim: The gain is larger on the smaller corpus
    test: {kind: gains_more_on_the_tenth, relations: [synonym, part_holonym]}
    needs: large_corpus
  - section: "4"
    claim: The other relations also gain more on the smaller corpus
    untested: The paper shows no scores for them, and lexspec does not compare them.
