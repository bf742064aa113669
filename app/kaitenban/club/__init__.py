"""People and their records, across evenings, leagues and events."""
