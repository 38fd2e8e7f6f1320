"""The images that cards carry."""
