"""Small helpers that methods of every family share."""
