"""Reads what people type or paste: dice expressions and stat lines."""
