"""Speed and memory beside a peer: every module here with a `run` is one `lexspec bench` name."""
