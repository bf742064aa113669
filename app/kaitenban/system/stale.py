"""The refusal of a request that was made against an earlier state."""

from kaitenban_engine.refusal import Code, Refusal


class Stale(Refusal):
    """What the sender saw has changed since, so nothing was done."""

    def __init__(self) -> None:
        super().__init__(Code.NOT_EXPECTED, "That has changed meanwhile.", "stale")
