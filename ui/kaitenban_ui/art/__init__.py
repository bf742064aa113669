"""The original vector art, free of Kivy, so that the screens and the web draw one source."""
