"""The tables and figures of the joint paper."""
