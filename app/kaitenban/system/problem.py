"""The error that ends a command."""


class Problem(Exception):
    """Something the user can put right. Its message is printed in place of a traceback."""
