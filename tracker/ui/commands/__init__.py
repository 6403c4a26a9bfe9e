"""The commands, by menu. Dialogs are imported when asked for, to keep the start quick."""
