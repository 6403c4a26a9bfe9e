"""How a fight changes: steps, events and the fold."""
