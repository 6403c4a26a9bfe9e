"""Saved fights, scripts and exported logs."""
