"""Skip-gram and CBOW, and the methods that add a lexicon term to them."""
