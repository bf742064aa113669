"""The dialogs of a Pi that boots into the game."""
