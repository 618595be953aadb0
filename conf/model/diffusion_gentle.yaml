# The recommended model.
_target_: lexspec.models.gentle.model.GentleDiffusion
title: Gentle diffusion
tuned_on: harmless

# The settings without a comment are explained in diffusion.yaml.
scope: auto  # listed, all, or auto (listed for up to 5,000 words and 20,000 pairs)
language: auto  # the lemmatizer's code, such as en or de; auto guesses it from the vocabulary
form_cosine: 0.3  # a form moves with its lemma if their cosine is at least this

# scope=listed
synonym_cosine: 0.65  # synonyms turn until their cosine is at least this
antonym_cosine: -0.05  # antonyms turn until their cosine is at most this
guard: 0.8  # how far a word avoids the other senses of its synonym

# The weight of each relation. With scope=listed, it only matters whether a weight is 0.
synonym: 0.6
similar: 0.75
verb_group: 1.0
hypernym: 0.5
paraphrase: 1.5
derivation: 0.3
antonym: 1.0
indirect_antonym: 0.3
thesaurus_antonym: 0.8
discount: 0.0

# scope=all
strength_power: 0.35
steps: 6
alpha: 0.28
kappa: 0.07
p: 0.2
q: 0.38
smoothing: 0.25
whitening: 0.33
synonym_focus: 2.6
antonym_focus: 1.4
sense_floor: 0.3  # the least weight of synonyms that the input vectors put far apart
sense_threshold: 2.0  # far apart is under this many standard deviations of a random cosine
pool: 1.0  # the weight of a lemma's inflections in its family's vector
form_offset: 0.6  # the share of its difference from the family that an inflection keeps
share: 0.9  # the share of the full diffusion move that a listed family makes
half_weight: 0.3  # a family whose pairs weigh this much in all makes half of that
antonym_push: 0.0  # a final push between antonyms whose cosine is still positive
name_share: 0.0  # how far an unlisted name moves, compared with other unlisted words
name_half_weight: 10.0  # half_weight for names
map_share: 0.8  # the share of the map's move that an unlisted family makes
map_sharpness: 2.0  # the power of the map's kernel
map_gain: 3.0

space:
  synonym: {low: 0.05, high: 4.0, log: true}
  similar: {low: 0.05, high: 4.0, log: true}
  verb_group: {low: 0.05, high: 4.0, log: true}
  hypernym: {low: 0.05, high: 4.0, log: true}
  paraphrase: {low: 0.05, high: 4.0, log: true}
  derivation: {low: 0.05, high: 4.0, log: true}
  antonym: {low: 0.05, high: 4.0, log: true}
  indirect_antonym: {low: 0.05, high: 4.0, log: true}
  thesaurus_antonym: {low: 0.05, high: 4.0, log: true}
  strength_power: {low: 0.0, high: 0.7}
  alpha: {low: 0.05, high: 1.0, log: true}
  kappa: {low: 0.0, high: 0.6}
  p: {low: 0.0, high: 0.9}
  q: {low: 0.0, high: 0.7}
  smoothing: {low: 0.05, high: 4.0, log: true}
  whitening: {low: 0.15, high: 0.45}
  synonym_focus: {low: 0.5, high: 4.5}
  antonym_focus: {low: 0.0, high: 3.0}
  sense_floor: {low: 0.0, high: 1.0}
  sense_threshold: {low: 0.0, high: 5.0}
  pool: {low: 0.05, high: 4.0, log: true}
  form_offset: {low: 0.5, high: 1.0}
  share: {low: 0.6, high: 1.0}
  half_weight: {low: 0.05, high: 4.0, log: true}
  antonym_push: {low: 0.0, high: 6.0}
  name_half_weight: {low: 0.1, high: 20.0, log: true}

tuned:
  # From a local search on the task's development score; see docs/new-models.md.
  custom:
    harmless: {alpha: 0.334, antonym: 0.665, antonym_focus: 0.234, form_offset: 0.58, half_weight: 0.27,
      kappa: 0.0836, name_half_weight: 0.3, p: 0.414, pool: 1.1, q: 0.164, sense_floor: 0.0645,
      sense_threshold: 3.0, share: 0.91, smoothing: 0.232, strength_power: 0.7, synonym: 0.956,
      synonym_focus: 1.98, whitening: 0.375}
  extended:
    harmless: {alpha: 0.198, antonym: 0.872, antonym_focus: 0.265, antonym_push: 2.0, derivation: 0.584,
      form_offset: 0.579, half_weight: 0.05, hypernym: 1.7, indirect_antonym: 0.309, kappa: 0.094,
      p: 0.313, paraphrase: 1.46, pool: 1.11, q: 0.376, sense_floor: 0.6, sense_threshold: 1.91,
      share: 0.65, similar: 0.899, smoothing: 0.279, strength_power: 0.078, synonym: 0.556,
      synonym_focus: 2.96, thesaurus_antonym: 0.88, verb_group: 2.35, whitening: 0.32}
  wordnet:
    harmless: {alpha: 0.392, antonym: 0.829, antonym_focus: 1.56, derivation: 0.0948, form_offset: 0.55,
      half_weight: 0.215, hypernym: 0.361, indirect_antonym: 0.131, kappa: 0.0859, p: 0.226,
      pool: 0.816, q: 0.255, sense_floor: 0.25, sense_threshold: 2.23, share: 0.87, similar: 0.625,
      smoothing: 0.291, strength_power: 0.243, synonym: 0.259, synonym_focus: 2.54, verb_group: 1.12,
      whitening: 0.341}
