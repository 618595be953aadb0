"""The tables and figures of `lexspec reproduce`."""
