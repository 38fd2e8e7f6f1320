"""Cards, buttons and forms, and the one way that they reach Discord."""
