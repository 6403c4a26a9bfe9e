"""The files that go with a map."""
