"""Whether this node can serve, and when the hall could not."""
