"""Tables: the actor that runs each one, its rows, and the way to it from any node."""
