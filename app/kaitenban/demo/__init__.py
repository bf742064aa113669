"""A virtual table that plays itself."""
