"""What the players may know, from events to the data that their screens draw."""
