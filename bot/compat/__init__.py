"""Old names that earlier releases offered. `tables` lists them, and `hook` serves them."""
