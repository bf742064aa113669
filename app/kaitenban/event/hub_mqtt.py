"""The hub's side of the broker."""

import time

from msgspec.structs import replace

from kaitenban.event import messages
from kaitenban.event.broker import TABLES
from kaitenban.event.hub import Hub
from kaitenban.event.mqtt import Connection
from kaitenban.system.http_client import Address

REPEAT_SECONDS = 5.0
_TOPICS = {
    messages.topic(table, kind): (table, kind) for table in TABLES for kind in ("status", "online")
}


class HubMqtt:
    """The hub's side of MQTT: it takes in each table's status, and publishes its orders."""

    def __init__(self, hub: Hub, broker: Address) -> None:
        self._hub = hub
        self._sent: dict[int, tuple[object, float]] = {}
        login = (messages.HUB_USER, hub.keys.password(messages.HUB_USER))
        topics = [messages.topic("+", "status"), messages.topic("+", "online")]
        self.connection = Connection(broker, login, topics, self._receive)

    def step(self) -> None:
        """Tell each table what has changed, and now and then that we are still here."""
        for table in self._hub.joined:
            orders = self._hub.orders(table)
            news = (replace(orders, now=0), self.connection.connections)
            sent, at = self._sent.get(table, (None, 0.0))
            if news != sent or time.monotonic() - at >= REPEAT_SECONDS:
                self._sent[table] = (news, time.monotonic())
                self.connection.send(
                    messages.topic(table, "orders"), self._hub.sealed(table, orders)
                )

    def close(self) -> None:
        self.connection.close()

    def _receive(self, topic: str, payload: bytes, live: bool) -> None:
        table, kind = _TOPICS.get(topic, (0, ""))
        if kind == "status":
            self._hub.hear(table, payload, live)
        elif kind == "online" and payload == b"0":
            self._hub.lose(table)
