"""The real bot on a simulated Discord, to play in the browser."""
