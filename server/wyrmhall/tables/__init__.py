"""Tables: the pure match, and the actor that stores its entries and tells its viewers."""
