"""The command line: it parses the options, then builds and starts the parts."""

from kaitenban.cli.program import main

__all__ = ["main"]
