"""One module per sub-command of `lexspec`."""
