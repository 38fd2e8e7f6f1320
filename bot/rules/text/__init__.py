"""Matches typed names and headings in any of the languages."""
