# Chosen by --corpus.
name: files
min_count: 20
