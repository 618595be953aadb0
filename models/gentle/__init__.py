"""The recommended model: diffusion that spares neighbors, analogies and unlisted words."""
