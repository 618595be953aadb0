"""Plain-NumPy twins of the fast kernels, written straight from the equations."""
