"""The modules of release 1 that no module of today stands in for."""
