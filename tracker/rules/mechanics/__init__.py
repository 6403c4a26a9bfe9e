"""The rulebook, a topic to a file."""
