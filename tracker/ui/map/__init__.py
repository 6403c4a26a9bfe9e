"""The battle map."""
