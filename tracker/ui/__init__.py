"""Windows and widgets: they draw the model and send it steps."""
