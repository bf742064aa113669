"""The command line: it parses the options, then builds and starts the parts."""

import gc


def main() -> None:
    """Run the command line. Collecting garbage while it is imported would only slow the start."""
    gc.disable()
    from kaitenban.cli import program

    gc.freeze()
    gc.enable()
    program.main()
