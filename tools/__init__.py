"""Tools for those who work on the program. They are not installed."""
