"""Applies a rule set to a campaign: tests, rerolls, rounds, scenes and sheets."""
