"""The rules of the game. No I/O, clock, mail or global randomness."""
