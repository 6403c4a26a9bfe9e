"""The game: immutable data and pure functions. No Qt, files, clock, randomness or wording."""
