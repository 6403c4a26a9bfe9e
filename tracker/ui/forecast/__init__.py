"""The simulator's windows: the odds of a fight, and any one of the fights behind them."""
