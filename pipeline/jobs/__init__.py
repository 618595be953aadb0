"""A job: every setting, resolved once, with digests of its data and its code."""
