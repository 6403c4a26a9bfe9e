"""Windows and widgets: they draw the model and send it steps."""

import builtins

import PySide6.QtCore  # noqa: F401

# For `from __feature__`, which we do not use, PySide hooks every later import and reads the
# module's whole source: that is slow, and it keeps them all.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
