"""Hatred, Animosity, Prejudice, Phobia and Frenzy, and the Rally and Frighten that a test can earn."""
