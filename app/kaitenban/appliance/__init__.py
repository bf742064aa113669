"""A Pi that needs no terminal: its Wi-Fi, its USB stick, its updates and its first start."""
