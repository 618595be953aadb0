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
synonym: 0.7
similar: 0.75
verb_group: 1.4
hypernym: 1.0
paraphrase: 1.0
derivation: 0.7
antonym: 0.85
indirect_antonym: 0.35
thesaurus_antonym: 0.5
discount: 0.0

# scope=all
strength_power: 0.1
steps: 6
alpha: 0.45
kappa: 0.09
p: 0.18
q: 0.35
smoothing: 0.28
whitening: 0.36
synonym_focus: 2.4
antonym_focus: 0.9
sense_floor: 0.3  # the least weight of synonyms that the input vectors put far apart
sense_threshold: 2.0  # far apart is under this many standard deviations of a random cosine
pool: 1.0  # the weight of a lemma's inflections in its family's vector
form_offset: 0.52  # the share of its difference from the family that an inflection keeps
share: 0.78  # the share of the full diffusion move that a listed family makes
half_weight: 0.25  # a family whose pairs weigh this much in all makes half of that
antonym_push: 3.0  # a final push between antonyms whose cosine is still positive
counterpart_cosine: null  # where pairs such as king and queen end; null treats them as opposites
name_share: 0.0  # how far an unlisted name moves, compared with other unlisted words
name_half_weight: 100.0  # half_weight for names
map_share: 0.8  # the share of the map's move that an unlisted family makes
map_sharpness: 2.0  # the power of the map's kernel
map_gain: 3.0

space:
  synonym: {low: 0.2, high: 1.5, log: true}
  similar: {low: 0.4, high: 1.5, log: true}
  verb_group: {low: 0.8, high: 3.0, log: true}
  hypernym: {low: 0.25, high: 2.5, log: true}
  paraphrase: {low: 0.6, high: 2.0, log: true}
  derivation: {low: 0.15, high: 1.5, log: true}
  antonym: {low: 0.5, high: 2.0, log: true}
  indirect_antonym: {low: 0.15, high: 0.7, log: true}
  thesaurus_antonym: {low: 0.3, high: 1.0, log: true}
  alpha: {low: 0.25, high: 0.8, log: true}
  half_weight: {low: 0.08, high: 0.6, log: true}
  strength_power: {low: 0.0, high: 0.35}
  p: {low: 0.05, high: 0.35}
  q: {low: 0.1, high: 0.45}
  whitening: {low: 0.3, high: 0.42}
  synonym_focus: {low: 1.6, high: 3.6}
  antonym_focus: {low: 0.0, high: 1.8}
  sense_floor: {low: 0.0, high: 0.8}
  form_offset: {low: 0.45, high: 0.65}
  share: {low: 0.6, high: 0.95}
  antonym_push: {low: 1.0, high: 5.0}
  counterpart_cosine: {low: 0.3, high: 0.55}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  custom:
    harmless: {alpha: 0.422, antonym: 0.5, antonym_focus: 1.43, antonym_push: 2.1, counterpart_cosine: 0.55,
      form_offset: 0.638, half_weight: 0.6, name_half_weight: 0.3, p: 0.155, q: 0.184, sense_floor: 0.1,
      sense_threshold: 3.73, share: 0.8, synonym: 1.21, synonym_focus: 2.14, whitening: 0.39}
  extended:
    harmless: {alpha: 0.338, antonym: 2.0, antonym_focus: 1.8, antonym_push: 2.62, counterpart_cosine: 0.541,
      derivation: 1.28, form_offset: 0.65, half_weight: 0.454, hypernym: 2.17, indirect_antonym: 0.7,
      p: 0.216, paraphrase: 0.729, q: 0.28, sense_floor: 0.548, share: 0.603, similar: 0.4,
      strength_power: 0.0, synonym: 0.455, synonym_focus: 1.77, thesaurus_antonym: 0.52, verb_group: 1.51,
      whitening: 0.362}
  wordnet:
    harmless: {alpha: 0.332, antonym: 1.55, antonym_focus: 0.0237, antonym_push: 4.67, counterpart_cosine: 0.387,
      derivation: 0.791, form_offset: 0.59, half_weight: 0.6, hypernym: 1.08, indirect_antonym: 0.211,
      p: 0.138, paraphrase: 0.811, q: 0.248, sense_floor: 0.433, share: 0.687, similar: 0.445,
      strength_power: 0.0543, synonym: 0.521, synonym_focus: 1.86, thesaurus_antonym: 0.848,
      verb_group: 0.866, whitening: 0.42}
