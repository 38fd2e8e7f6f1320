"""Lines and buttons that several cards share."""
