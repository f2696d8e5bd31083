"""The embedded broker: Celery's SQLAlchemy transport on one SQLite file, made cheap to poll."""

from queue import Empty
from typing import Any

from kombu.transport import sqlalchemy

_WAITING = "SELECT 1 FROM kombu_message m JOIN kombu_queue q ON q.id = m.queue_id WHERE m.visible AND q.name = ?"


class Channel(sqlalchemy.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        """Kombu's own takes the write lock even to find nothing, and keeps every message that it has delivered."""
        with self.session.bind.begin() as db:
            if not db.exec_driver_sql(_WAITING, (queue,)).first():
                raise Empty
            db.exec_driver_sql("DELETE FROM kombu_message WHERE NOT visible")
        return super()._get(queue)


class Transport(sqlalchemy.Transport):
    Channel = Channel
    polling_interval = 0.1  # as a transport option, it would be passed on to SQLAlchemy, which rejects it
