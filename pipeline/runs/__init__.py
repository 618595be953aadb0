"""One tracked job: its stages, its search and its result."""
