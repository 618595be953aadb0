"""What every lexicon format is given and fills: an open file, and its pairs."""
