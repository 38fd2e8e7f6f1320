"""What the service reports, laid out for a phone."""
