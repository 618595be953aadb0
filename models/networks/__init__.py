"""Methods that learn a network and apply it to every word."""
