"""Jobs, results and records as files, in every released version."""
