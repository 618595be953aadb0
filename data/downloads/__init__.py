"""The data catalog and the model hub: finding and downloading data by name."""
