"""The GM's window: its frame, menus and keys."""
