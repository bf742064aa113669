"""The `play`, `trace` and `simulate` interfaces."""
