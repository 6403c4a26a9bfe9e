"""Events, refusals and figures as words, in English and Russian."""
