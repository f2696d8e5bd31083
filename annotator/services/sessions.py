"""Django's database sessions and accounts, with the two lookups that every request makes in plain SQL."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.contrib.sessions.backends import db

from annotator.services.layers import sql

BACKEND = f"{__name__}.Accounts"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        query = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
        rows = sql.run(query, self.session_key, sql.now())
        return self.decode(rows[0][0]) if rows else super().load()


class Accounts(ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        fields = ("id", "username", "password", "is_active", "is_staff")
        rows = sql.run(f"SELECT {', '.join(fields)} FROM auth_user WHERE id = %s AND is_active", user_id)
        return sql.row(User, **dict(zip(fields, rows[0], strict=True))) if rows else None
