"""What a fight is."""
