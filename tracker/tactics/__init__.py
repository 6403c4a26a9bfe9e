"""Plans, tactics and simulated fights: pure, and made of the rules' own steps."""
