"""Reading and writing parties, bestiaries, charts and exports. Everything read here is untrusted."""
