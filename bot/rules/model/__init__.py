"""The values that a campaign is made of, and the events that record its changes."""
