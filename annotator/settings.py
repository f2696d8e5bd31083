"""Django's settings, which are safe on a laptop with nothing set.

docs/configuration.md lists the environment variables that change them.
"""

import os
import secrets
import zlib
from datetime import timedelta
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

import dj_database_url
import django
from filelock import FileLock

from edl_core.files import home, whole_file

DATA_FOLDER = home()
_PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_WEB = _PACKAGE / "web" if (_PACKAGE / "web").exists() else _PACKAGE.parent
_SECONDS_IN_A_DAY = 24 * 60 * 60


def _secret_key() -> str:
    """The installation's key, which the first process to start makes."""
    path = DATA_FOLDER / "secret-key"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            with whole_file(path) as scratch:
                scratch.touch(mode=0o600)
                scratch.write_text(secrets.token_urlsafe(50))
    return path.read_text()


def _trusted_proxies(public_url: str) -> list[IPv4Network | IPv6Network]:
    """A server with a public address is taken to be behind a proxy on the same machine, unless others are named."""
    default = "127.0.0.0/8,::1" if public_url else ""
    networks = os.environ.get("CHINESE_ROOM_PROXIES", default).replace(",", " ").split()
    return [ip_network(network, strict=False) for network in networks]


def _database() -> dict[str, Any]:
    """The one in DATABASE_URL, or else SQLite in the data folder."""
    database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_FOLDER / "chinese-room.sqlite3"}
    if os.environ.get("DATABASE_URL"):
        database = dict(dj_database_url.parse(os.environ["DATABASE_URL"]))
    if database["ENGINE"].endswith("sqlite3"):
        database["OPTIONS"] = {
            # A deferred transaction would fail, instead of waiting, when it came to write.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,  # seconds
            # FULL keeps an edit through a power cut.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    else:
        default_options = {
            "connect_timeout": 10,  # seconds
            # Only the raw SQL in services/layers prepares statements.
            "prepare_threshold": 1,
        }
        database["OPTIONS"] = default_options | database.get("OPTIONS", {})
    database["CONN_MAX_AGE"] = 60  # seconds
    database["CONN_HEALTH_CHECKS"] = True
    return database


def _static_version() -> str:
    """A checksum of the static files, and of Django's version, since the admin's files come with Django."""
    checksum = 0
    for path in sorted((_WEB / "static").rglob("*.*")):
        checksum = zlib.crc32(path.read_bytes(), checksum)
    checksum = zlib.crc32(django.__version__.encode(), checksum)
    return f"{checksum:08x}"


# Addresses and security

SECRET_KEY = _secret_key()
DEBUG = False
PUBLIC_URL = os.environ.get("CHINESE_ROOM_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 30 * _SECONDS_IN_A_DAY
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_HSTS_PRELOAD = True
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz"]
TRUSTED_PROXIES = _trusted_proxies(PUBLIC_URL)
# Every server on localhost shares its cookies, whatever the port, so ours have names of their own.
SESSION_COOKIE_NAME = "chineseroom_session"
CSRF_COOKIE_NAME = "chineseroom_csrf"

# The database and the job broker

DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
EMBEDDED_BROKER = not os.environ.get("CELERY_BROKER_URL")
_BROKER_FILE = DATA_FOLDER / "broker.sqlite3"
CELERY_BROKER_URL = os.environ.get("CELERY_BROKER_URL") or f"sqlite:///{quote(_BROKER_FILE.as_posix())}"

# Knowledge bases

# None stands for Wikidata's own address. An empty address turns fetching and searching off.
WIKIDATA_SPARQL_URL = os.environ.get("CHINESE_ROOM_WIKIDATA_SPARQL_URL")
WIKIDATA_API_URL = os.environ.get("CHINESE_ROOM_WIKIDATA_API_URL")
WIKIDATA_CONTACT = os.environ.get("CHINESE_ROOM_WIKIDATA_CONTACT", "").strip()
ALLOWS_WIKIDATA_SEARCH = os.environ.get("CHINESE_ROOM_WIKIDATA_SEARCH", "").lower() in ("on", "1", "true", "yes")
MAX_EMBEDDED_ENTITIES = int(os.environ.get("CHINESE_ROOM_EMBEDDED_ENTITIES") or 1_000_000)

# The language model

LANGUAGE_MODEL_URL = os.environ.get("CHINESE_ROOM_LLM_URL", "").strip()
LANGUAGE_MODEL_NAME = os.environ.get("CHINESE_ROOM_LLM_MODEL", "").strip()
LANGUAGE_MODEL_KEY = os.environ.get("CHINESE_ROOM_LLM_KEY", "").strip()
LANGUAGE_MODEL_SECONDS = int(os.environ.get("CHINESE_ROOM_LLM_TIMEOUT") or 120)
LANGUAGE_MODEL_DAILY_REQUESTS = int(os.environ.get("CHINESE_ROOM_LLM_DAILY_REQUESTS") or 2000)  # for each project

# Training

TRAINS_WITHOUT_ENCODER = True  # such a project retrains the `light` preset by itself

# The application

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
USE_I18N = False
TIME_ZONE = "UTC"

# Static files and uploads

STATICFILES_DIRS = [_WEB / "static"]
# The address changes whenever any file does, so browsers may keep them all. ES modules import each other by relative
# addresses, and so inherit it. Hashed file names would do the same, but a checkout would then need a build step.
STATIC_URL = f"/static/{_static_version()}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 30 * _SECONDS_IN_A_DAY
MEDIA_ROOT = DATA_FOLDER
FILE_UPLOAD_HANDLERS = ["annotator.upload_handler.SpoolingUploadHandler"]
# More than this can come as a zip file.
DATA_UPLOAD_MAX_NUMBER_FILES = 10_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = DATA_UPLOAD_MAX_NUMBER_FILES + 3000  # each file of a folder has a field for its path
DATA_UPLOAD_MAX_MEMORY_SIZE = 10_000_000  # bytes in a request, apart from its files

# Signing in

SESSION_ENGINE = "annotator.services.team.signed_in"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "annotator.services.team.accounts.RevokeOnPasswordChange"},
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "annotator.services.team.signed_in.PasswordBackend"]
# django-axes locks out whoever keeps guessing a password.
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_CLIENT_IP_CALLABLE = "annotator.services.team.proxies.client_address"
# A team may share an address, so the address alone would lock all of it out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False

# The API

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
    "SWAGGER_UI_SETTINGS": {"validatorUrl": None, "deepLinking": False},
}

# Logging

_DEFAULT_LOG_LEVEL = "INFO" if PUBLIC_URL else "WARNING"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s[%(process)d]: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "annotator": {"level": os.environ.get("CHINESE_ROOM_LOG", _DEFAULT_LOG_LEVEL).upper()},
        "annotator.services.maintenance.cleanup": {"level": "INFO"},  # whatever is removed is on record
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
