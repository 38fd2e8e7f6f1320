"""Files that users send and get. Everything read here is untrusted."""
