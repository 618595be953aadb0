paper: >-
  Ren and Du, "Specializing Word Vectors by Spectral Decomposition on Heterogeneously Twisted
  Graphs", COLING 2020
hardware: an i9-7940X, and for Attract-Repel an RTX 2080 Ti

table1: # SimLex, SimVerb test, seconds
  none: [44.2, 35.8, null]
  attract_repel: [77.6, 74.3, 38.5]
  hrswe1: [73.5, 71.9, 0.7]
  hrswe2: [73.7, 73.1, 0.8]
  rswe2: [74.2, 69.8, 0.7]
  hrswe3: [76.0, 75.7, 0.9]
  rswe3: [75.5, 71.2, 0.9]

table2: # F1 for adjectives, verbs and nouns; seconds
  none: [66.7, 66.7, 66.7, null]
  attract_repel: [97.5, 96.9, 86.0, 311.8]
  hrswe1: [94.8, 91.1, 80.2, 44.0]
  hrswe2: [95.7, 94.5, 84.0, 42.4]
  rswe2: [93.2, 91.1, 82.8, 44.7]
  hrswe3: [97.0, 97.0, 86.0, 42.7]
  rswe3: [93.2, 91.1, 82.3, 43.7]

table3: # accuracy, seconds
  none: [42.7, null]
  attract_repel: [57.6, 72.3]
  hrswe1: [58.5, 2.6]
  hrswe2: [58.7, 2.6]
  hrswe3: [57.5, 2.9]

betas: # HRSWE-2's beta0, beta1 and beta2
  similarity: [0.70, 0.29, 1.0]
  antonymy: [0.0, 1.87, 7.25]

# Each empirical claim of the paper, in our words, under the page that tests it. The tests and
# `needs` are explained in docs/reproducing.md. Where the paper calls two methods competitive or on
# a par, we allow 2 points: it says so of its Table 1, where HRSWE-3 trails by 1.6 on SimLex.
claims:
  spectral_table1:
  - section: "1"
    claim: HRSWE scores far above the input vectors
    test: {kind: higher, compare: {hrswe3: [none]}}
  - section: "1, 3.1, 5"
    claim: HRSWE-3 is competitive with Attract-Repel
    test: {kind: higher, compare: {hrswe3: [attract_repel]}, margin: 2}
  - section: "3.1"
    claim: On SimVerb, HRSWE-3 leads Attract-Repel, by about 1 point
    test: {kind: higher, compare: {hrswe3: [attract_repel]}, benchmarks: [simverb_test]}
  - section: "3.1"
    claim: On SimLex, Attract-Repel leads HRSWE-3, by 1 to 2 points
    test: {kind: higher, compare: {attract_repel: [hrswe3]}, benchmarks: [simlex]}
  - section: "3.1"
    claim: Three weights (HRSWE-2) do better than one (HRSWE-1)
    test: {kind: higher, compare: {hrswe2: [hrswe1]}}
  - section: "3.1"
    claim: Contagion lifts HRSWE-3 over HRSWE-2, by about 2 points
    test: {kind: higher, compare: {hrswe3: [hrswe2]}}
  - section: "3.1"
    claim: HRSWE is well ahead of the homogeneous RSWE (so the text; in the paper's table, RSWE-2 leads on SimLex)
    test: {kind: higher, compare: {hrswe2: [rswe2], hrswe3: [rswe3]}}
  - section: "3.1, note 4"
    claim: Attract-Repel gets worse when it also trains on the contagion pairs
    test: {kind: higher, compare: {attract_repel: [with_contagion]}}
  - section: "1, 3.1"
    claim: HRSWE is at least 10 times as fast as Attract-Repel; on this task, nearly 50 times
    test: {kind: faster, row: hrswe3, than: attract_repel, times: 10}
  - section: "3"
    claim: The homogeneous method behind RSWE is sensitive to its lexicon
    untested: The paper has it from private communication, and gives no experiment.

  spectral_table2:
  - section: "1"
    claim: HRSWE scores far above the input vectors
    test: {kind: higher, compare: {hrswe3: [none]}}
  - section: "1, 3.2"
    claim: HRSWE-3 is competitive with Attract-Repel
    test: {kind: higher, compare: {hrswe3: [attract_repel]}, margin: 2}
  - section: "3.2"
    claim: HRSWE-3 and Attract-Repel are within 1 point of each other
    test: {kind: close, compare: {hrswe3: [attract_repel]}, points: 1}
  - section: "3.2"
    claim: Three weights (HRSWE-2) do better than one (HRSWE-1)
    test: {kind: higher, compare: {hrswe2: [hrswe1]}}
  - section: "3.2"
    claim: On verbs and nouns, HRSWE-2 leads HRSWE-1, by 3 to 4 points
    test: {kind: higher, compare: {hrswe2: [hrswe1]}, benchmarks: [antonymy_verb, antonymy_noun]}
  - section: "3.2"
    claim: Contagion lifts HRSWE-3 over HRSWE-2, by 2 points
    test: {kind: higher, compare: {hrswe3: [hrswe2]}}
  - section: "3.2"
    claim: HRSWE leads the homogeneous RSWE, by about 3 points
    test: {kind: higher, compare: {hrswe2: [rswe2], hrswe3: [rswe3]}}
  - section: "3.2"
    claim: The lexicon lists 85% of the task's pairs
    test: {kind: listed, percent: 85, points: 2}
    needs: omega
  - section: "3.2"
    claim: On this task, HRSWE is 7 to 8 times as fast as Attract-Repel (less than the 10 times of section 1)
    test: {kind: faster, row: hrswe3, than: attract_repel, times: 7}

  spectral_table3:
  - section: "1"
    claim: HRSWE scores far above the input vectors
    test: {kind: higher, compare: {hrswe2: [none], hrswe3: [none]}}
  - section: "1, 3.3"
    claim: HRSWE is competitive with Attract-Repel
    test: {kind: higher, compare: {hrswe2: [attract_repel], hrswe3: [attract_repel]}, margin: 2}
  - section: "3.3"
    claim: HRSWE-2 leads Attract-Repel, by about 1 point
    test: {kind: higher, compare: {hrswe2: [attract_repel]}}
  - section: "3.3"
    claim: HRSWE-2 may lead because the same number of trials tunes fewer settings better
    untested: The paper offers it as a guess, and gives no experiment.
  - section: "1, 3.3"
    claim: HRSWE is at least 10 times as fast as Attract-Repel; on this task, about 25 times
    test: {kind: faster, row: hrswe3, than: attract_repel, times: 10}
  - section: "3.3, note 6"
    claim: The accuracies are far below those of Glavas and Vulic (2018), probably because this paper divides by all test sentences, and that one by the marked complex words
    untested: It needs that paper's evaluation.

  spectral_betas:
  - section: "3.1"
    claim: On similarity, HRSWE-2 gains by weighing the input less and the antonyms more (0.70, 0.29 and 1.0)
    test: {kind: antonyms_weigh_most, row: similarity}
  - section: "3.2"
    claim: On antonymy, HRSWE-2's search weighs the antonyms most (0, 1.87 and 7.25)
    test: {kind: antonyms_weigh_most, row: antonymy}
  - section: "3.2"
    claim: On antonymy, the input's weight comes out as 0
    test: {kind: input_weighs_nothing, row: antonymy}
  - section: "3.2"
    claim: One reason for an input weight of 0 may be that the lexicon lists most of the task's pairs
    untested: The paper offers it as a guess, and gives no experiment.

  spectral_figure2:
  - section: "3.4"
    claim: HRSWE wins 5 of the 6 panels
    test: {kind: panels_won, at_least: 5}
  - section: "3.4"
    claim: Under Syn-Adv and Syn-Ant-Adv, HRSWE leads on both benchmarks at every share, by 0.6 to 12 points
    test: {kind: always_leads, perturbations: [syn_adv, syn_ant_adv]}
  - section: "3.4"
    claim: Under Syn-Adv and Syn-Ant-Adv, HRSWE's lead grows with the share of flipped pairs
    test: {kind: lead_grows, perturbations: [syn_adv, syn_ant_adv]}
  - section: "3.4"
    claim: On SimLex under Ant-Adv, Attract-Repel leads, by about 2 points on average
    test: {kind: mean_lead, benchmarks: [simlex], perturbations: [ant_adv], below: 0}
  - section: "3.4"
    claim: The lexicon lists about 8% of SimLex's pairs as antonyms
    test: {kind: listed, antonyms: true, benchmarks: [simlex], percent: 8, points: 2}
    needs: omega_antonyms
  - section: "3.4"
    claim: Attract-Repel may lead on SimLex under Ant-Adv because so few of SimLex's pairs are listed as antonyms
    untested: The paper offers it as a guess, and gives no experiment.

  spectral_figure3:
  - section: "3.4"
    claim: Over the nine panels, HRSWE is slightly behind Attract-Repel
    test: {kind: mean_lead, below: 0}
  - section: "3.4"
    claim: Under Syn-Adv, HRSWE is behind, by about 2.9 points on average
    test: {kind: mean_lead, perturbations: [syn_adv], below: 0}
  - section: "3.4"
    claim: Under Ant-Adv, HRSWE is ahead, by about 1.6 points on average
    test: {kind: mean_lead, perturbations: [ant_adv], above: 0}
  - section: "3.4"
    claim: Under Syn-Ant-Adv, HRSWE and Attract-Repel are almost level on adjectives
    test: {kind: mean_lead, benchmarks: [antonymy_adjective], perturbations: [syn_ant_adv], above: -2, below: 2}
  - section: "3.4"
    claim: Under Syn-Ant-Adv, HRSWE is slightly behind on nouns and verbs
    test: {kind: each_lead, benchmarks: [antonymy_verb, antonymy_noun], perturbations: [syn_ant_adv], below: 0}

  spectral_robustness:
  - section: "1, 3.4, 5"
    claim: HRSWE is slightly more robust than Attract-Repel, and wins 9 of the 15 panels
    test: {kind: panels_won, at_least: 9}
  - section: "3.4"
    claim: In all, HRSWE wins more points than it loses (92 against 58)
    test: {kind: points_won}
  - section: "3.4"
    claim: HRSWE's largest lead, 12 points, is on SimVerb under Syn-Adv at a share of 0.5
    test: {kind: largest_lead, of: hrswe3, at: [simverb_test, syn_adv, 0.5]}
  - section: "3.4"
    claim: Attract-Repel's largest lead, 5 points, is on nouns under Syn-Adv at a share of 0.5
    test: {kind: largest_lead, of: attract_repel, at: [antonymy_noun, syn_adv, 0.5]}
  - section: "3.4"
    claim: Contagion is what withstands flipped pairs, and Attract-Repel has it implicitly
    untested: The paper argues it, and gives no experiment.
