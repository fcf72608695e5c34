"""The house bots: the processes in which they think, and what makes them move."""
