// None are derived yet, so a fit to its logs takes the guesses that each parameter is declared with.
