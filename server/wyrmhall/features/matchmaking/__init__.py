"""The queue, which finds opponents."""
