"""Reads what people type or paste: dice, stat lines and blocks, and lists of skills and talents."""
