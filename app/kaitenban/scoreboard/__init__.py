"""Working out and fetching what spectators are shown."""
