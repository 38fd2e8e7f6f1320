"""Writing a whole campaign in our own export format, and reading it back."""
