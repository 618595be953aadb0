"""The tables and figures of the HRSWE paper."""
