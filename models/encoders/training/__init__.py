"""How a transformer is trained: the loop in `student`, and a module for each loss."""
