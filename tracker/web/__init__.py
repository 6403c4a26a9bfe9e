"""The players' screen for a browser."""
