"""Django's own ways to find a request's session and its user, with their SQL kept. Every save and poll asks both."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from annotator.services import repeated

_SESSION_KEY_LENGTH = 32


class PasswordBackend(ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        for user in _users_with_id(user_id):
            if self.user_can_authenticate(user):
                return user
        return None


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        sessions = _sessions_with_key(key) if len(key) == _SESSION_KEY_LENGTH else []
        for session in sessions:
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()  # which forgets a key that is unknown, or has expired


@repeated.rows
def _users_with_id(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk)


@repeated.rows
def _sessions_with_key(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)
