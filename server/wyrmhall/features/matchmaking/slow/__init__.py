"""The queue for games over days. Its tickets are in the store, and none is in the cluster."""
