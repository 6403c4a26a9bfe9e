"""The open fight, with no Qt: the gate for steps, the history and saving."""
