"""`pbem demo`: simulated players, and a whole game for them on a real server."""
