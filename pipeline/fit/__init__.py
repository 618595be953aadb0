"""The one way to fit a job: prepare its inputs, fit its method, and write the result."""
