"""The Eyrie: dragons that a user hatches, raises, explores with and brings to the arena."""
