"""Slash commands and buttons: read the options, call the service, send a card."""
