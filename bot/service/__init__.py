"""The rules service. One function here is one thing that happens at the table, in one transaction."""
