"""Work on a whole database: migrating, backing up, restoring and copying it."""
