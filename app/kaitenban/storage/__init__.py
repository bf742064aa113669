"""The database, the journal and backups."""
