"""The game: frozen values and dice in, new values and a record of what happened out."""
