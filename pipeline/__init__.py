"""The command line, run stages, search, tracking and reports."""
