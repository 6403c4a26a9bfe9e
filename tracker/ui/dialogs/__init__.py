"""Dialogs. None is part of an ordinary turn."""
