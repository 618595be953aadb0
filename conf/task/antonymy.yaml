name: antonymy
development: [antonymy_adjective_val, antonymy_verb_val, antonymy_noun_val]
reported: [antonymy_adjective, antonymy_verb, antonymy_noun]
trials: 40
