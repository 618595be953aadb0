# @package _global_
# The same search for a user's own files, with WordNet as two plain lists in their place.
defaults:
  - override /model: diffusion_gentle
  - override /task: harmless
  - override /search: gp

lexicon: {flat: true}
search:
  trials: 30
  objectives: [similarity, antonymy, harm]
model:
  space:
    # Plain lists have two relations, and no strengths.
    similar: null
    verb_group: null
    hypernym: null
    paraphrase: null
    derivation: null
    indirect_antonym: null
    thesaurus_antonym: null
    strength_power: null
    # Users' lists are sparser than WordNet, so a word's only pair must move it, even for a name.
    synonym: {low: 0.6}
    alpha: {high: 0.45}
    share: {low: 0.8}
    name_half_weight: {low: 0.1, high: 0.3}
    # They do not say which senses are rare, so synonyms that the vectors put far apart weigh little.
    sense_floor: {high: 0.1}
    sense_threshold: {low: 3.0, high: 4.0}
    p: {high: 0.5}
