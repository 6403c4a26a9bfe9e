"""Questions about a fight, which change nothing."""
