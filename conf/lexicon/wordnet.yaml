name: wordnet
language: eng # any other is read from NLTK's Open Multilingual WordNet
