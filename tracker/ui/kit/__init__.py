"""Widgets and painting that know nothing of the open fight."""
