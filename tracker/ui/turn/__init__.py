"""The turn panel and its forms."""
