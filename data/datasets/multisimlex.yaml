citation: Vulić et al. 2020, as in Concepticon (List et al.)
license: not stated
reader: words.multisimlex.read_multisimlex
metric: spearman
benchmarks:
  multisimlex_english: &english {split: test, file: multisimlex/Vulic-2020-2244.tsv, language: english}
  multisimlex_english_new: # the pairs that are in neither SimLex nor SimVerb
    <<: *english
    without: [gensim:simlex999.txt, simverb/SimVerb-500-dev.txt, simverb/SimVerb-3000-test.txt]
  multisimlex_arabic: {<<: *english, language: arabic, any_case: true}
  multisimlex_cantonese: {<<: *english, language: cantonese, any_case: true}
  multisimlex_chinese: {<<: *english, language: chinese, any_case: true}
  multisimlex_estonian: {<<: *english, language: estonian, any_case: true}
  multisimlex_finnish: {<<: *english, language: finnish, any_case: true}
  multisimlex_french: {<<: *english, language: french, any_case: true}
  multisimlex_hebrew: {<<: *english, language: hebrew, any_case: true}
  multisimlex_polish: {<<: *english, language: polish, any_case: true}
  multisimlex_russian: {<<: *english, language: russian, any_case: true}
  multisimlex_spanish: {<<: *english, language: spanish, any_case: true}
  multisimlex_welsh: {<<: *english, language: welsh, any_case: true}
files:
  Vulic-2020-2244.tsv: {size: 1202923, checksum: "sha256:7242422d7dae0dfe49e1079a7ecc0c907ede635c8b2d815feac2a5730556bafd", url: "https://raw.githubusercontent.com/concepticon/concepticon-data/ab17200ebf9278bf8d7f1b1d6db5ec7e4892ca81/concepticondata/conceptlists/Vulic-2020-2244.tsv"}
