"""Each verb is a function of a problem."""
