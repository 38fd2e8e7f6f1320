"""Frozen values, limits, dice, and the marks that say what players may see."""
