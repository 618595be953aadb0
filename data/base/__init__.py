"""Arrays, errors, files, settings and threads: what every other module builds on."""
