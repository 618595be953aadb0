"""Arrays, errors, messages, settings and threads: what every other module builds on."""
