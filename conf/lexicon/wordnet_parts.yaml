name: wordnet_parts
