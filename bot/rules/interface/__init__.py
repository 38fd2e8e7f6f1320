"""What a rule set must supply, and the optional parts that it may have."""
