"""The embedded broker: Celery's SQLAlchemy transport on one SQLite file, made cheap to poll."""

from queue import Empty
from typing import Any

from kombu.transport import sqlalchemy

_WAITING_MESSAGES = """
    SELECT 1 FROM kombu_message AS message JOIN kombu_queue AS queue ON queue.id = message.queue_id
    WHERE message.visible AND queue.name = ?
"""


class Channel(sqlalchemy.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        """Kombu's method takes the write lock even to find nothing, and keeps every message that it has delivered.

        The method is private, so pyproject.toml bounds kombu's version.
        """
        with self.session.bind.begin() as database:
            if not database.exec_driver_sql(_WAITING_MESSAGES, (queue,)).first():
                raise Empty
            database.exec_driver_sql("DELETE FROM kombu_message WHERE NOT visible")
        return super()._get(queue)


class Transport(sqlalchemy.Transport):
    Channel = Channel
    polling_interval = 0.1  # seconds; as a transport option, it would go on to SQLAlchemy, which rejects it
