"""Tables of combatants."""
