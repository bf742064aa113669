"""Running one table: its host, hardware, display and network."""
