"""The tables and figures that are in neither paper."""
