"""Safe on a laptop with nothing set. docs/configuration.md lists the environment variables."""

import os
import secrets
import zlib
from datetime import timedelta
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django
from filelock import FileLock

from edl_core.files import home, whole_file

DATA_FOLDER = home()
_PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_WEB = _PACKAGE / "web" if (_PACKAGE / "web").exists() else _PACKAGE.parent


def _secret_key() -> str:
    path = DATA_FOLDER / "secret-key"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            with whole_file(path) as scratch:
                scratch.touch(mode=0o600)
                scratch.write_text(secrets.token_urlsafe(50))
    return path.read_text()


SECRET_KEY = _secret_key()
DEBUG = False

PUBLIC_URL = os.environ.get("CHINESE_ROOM_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SECURE_REDIRECT_EXEMPT = ["^healthz"]
_proxies = os.environ.get("CHINESE_ROOM_PROXIES", "127.0.0.0/8,::1" if PUBLIC_URL else "")
TRUSTED_PROXIES = [ip_network(network, strict=False) for network in _proxies.replace(",", " ").split()]
# Every server on localhost shares its cookies, whatever the port.
SESSION_COOKIE_NAME = "chineseroom_session"
CSRF_COOKIE_NAME = "chineseroom_csrf"

_database: dict[str, Any] = dict(
    dj_database_url.parse(os.environ["DATABASE_URL"])
    if os.environ.get("DATABASE_URL")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_FOLDER / "chinese-room.sqlite3"}
)
if _database["ENGINE"].endswith("sqlite3"):
    # A deferred transaction fails instead of waiting when it comes to write. FULL keeps an edit through a power cut.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    # Only services/layers/sql.py prepares statements.
    _database["OPTIONS"] = {"connect_timeout": 10, "prepare_threshold": 1} | _database.get("OPTIONS", {})
DATABASES = {"default": _database | {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

EMBEDDED_BROKER = not os.environ.get("CELERY_BROKER_URL")
CELERY_BROKER_URL = os.environ.get("CELERY_BROKER_URL") or f"sqlite:///{DATA_FOLDER / 'broker.sqlite3'}"

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "rest_framework.authtoken",
    "annotator",
]
MIDDLEWARE = [
    "annotator.views.middleware.head_middleware",
    "django.middleware.security.SecurityMiddleware",
    "annotator.views.middleware.CompressingMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "annotator.views.middleware.PageMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "annotator.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_WEB / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATICFILES_DIRS = [_WEB / "static"]
# The address changes whenever a file does, so browsers may keep them all. ES modules inherit it with no build step.
_static = b"".join(path.read_bytes() for path in sorted((_WEB / "static").rglob("*.*")))
STATIC_URL = f"/static/{zlib.crc32(_static + django.__version__.encode()):08x}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 30 * 24 * 3600
MEDIA_ROOT = DATA_FOLDER
DATA_UPLOAD_MAX_NUMBER_FILES = 900  # each may be an open file; more come as a zip
DATA_UPLOAD_MAX_NUMBER_FIELDS = 3000
DATA_UPLOAD_MAX_MEMORY_SIZE = 10_000_000

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "annotator.services.team.accounts.RevokeOnPasswordChange"},
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AXES_FAILURE_LIMIT, AXES_COOLOFF_TIME, AXES_RESET_ON_SUCCESS = 10, timedelta(minutes=15), True
AXES_CLIENT_IP_CALLABLE = "annotator.services.team.proxies.client_address"
# A team may share an address, so the address alone would lock all of it out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE, AXES_ENABLE_ADMIN, AXES_VERBOSE = "accounts/locked.html", False, False
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
USE_I18N = False
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "rest_framework.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["annotator.api.permissions.HasRole"],
    "DEFAULT_PARSER_CLASSES": [
        "annotator.api.parsers.CheckedJSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_PAGINATION_CLASS": "annotator.api.pagination.CheckedPagination",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "EXCEPTION_HANDLER": "annotator.api.errors.handle_exception",
    "DEFAULT_SCHEMA_CLASS": "annotator.api.schema.ApiSchema",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Chinese Room",
    "DESCRIPTION": "Make a token on your account page, and send it as `Authorization: Token …`.",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"validatorUrl": None, "deepLinking": True},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s[%(process)d]: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "annotator": {"level": os.environ.get("CHINESE_ROOM_LOG", "INFO" if PUBLIC_URL else "WARNING").upper()},
        "annotator.services.maintenance.cleanup": {"level": "INFO"},  # whatever is removed is on record
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
