"""Where lexicons come from, how much of one applies, and how to corrupt one on purpose."""
