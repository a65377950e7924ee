"""Settings. docs/running.md lists the environment variables that change them."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.utils.csp import CSP

from cmas_site.data_folder import DataFolder
from cmas_site.database_settings import database_settings
from cmas_site.mail_settings import mail_settings
from cmas_site.tile_settings import tile_settings
from foundation.jobs.queues import Queue

django_stubs_ext.monkeypatch()

# A wheel carries templates/, static/ and locale/ inside the package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
ASSETS = _package if (_package / "templates").is_dir() else _package.parent

_folder = DataFolder.for_real_use()
DATA_DIR = _folder.path
DEMO = _folder.is_demo
DEMO_EMAIL = "organiser@larkhaven.example"
# The demo's password is public, so it never takes a real site's database, key or address.
_environment: dict[str, str] = {} if DEMO else dict(os.environ)

DEBUG = False
SECRET_KEY = _environment.get("CMAS_SECRET_KEY") or _folder.secret_key()
RESTORE_ID = _folder.restore_id()  # A restore starts every process again.

PUBLIC_URL = _environment.get("CMAS_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _public_host := urlsplit(PUBLIC_URL).hostname:
    ALLOWED_HOSTS.append(f"[{_public_host}]" if ":" in _public_host else _public_host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
# Where links in mail and on paper lead. The server names its own address for want of a public one.
SITE_URL = PUBLIC_URL or os.environ.get("CMAS_LOCAL_URL", "http://127.0.0.1:8000")
TRUSTED_PROXIES = _environment.get("CMAS_TRUSTED_PROXIES", "")
METRICS_TOKEN = _environment.get("CMAS_METRICS_TOKEN", "")
INTERNAL_SIGN_IN_HOSTS = (
    _environment.get("CMAS_INTERNAL_SIGN_IN_HOSTS", "").replace(",", " ").split()
)

HTTPS = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
SESSION_COOKIE_AGE = 12 * 3600
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "cmas_site.errors.form_expired"
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
    "object-src": [CSP.NONE],
}

INSTALLED_APPS = [
    "cmas_site",
    "deliberation",
    "elections",
    "explanations",
    "foundation.access",
    "foundation.files",
    "foundation.jobs",
    "foundation.languages",
    "foundation.live",
    "foundation.mail",
    "foundation.pages",
    "foundation.personal_data",
    "studies",
    "negotiation",
    "comfort",
    "driving",
    "budgets",
    "allocations",
    "lab",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "django_tasks_db",
]

MIDDLEWARE = [
    "cmas_site.health.readiness",
    "cmas_site.middleware.behind_https",
    "django.middleware.security.SecurityMiddleware",
    "cmas_site.middleware.CautiousGZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "foundation.languages.choosing.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "cmas_site.middleware.limit_uploads",
    "cmas_site.storable_text.StorableTextMiddleware",
    "cmas_site.middleware.reset_time_zone",
    "foundation.jobs.asking.note_the_moment",
]

ROOT_URLCONF = "cmas_site.urls"
FORM_RENDERER = "cmas_site.form_rendering.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["foundation.languages.templatetags.languages"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "cmas_site.context.site",
            ],
        },
    }
]

if not (_database_url := _environment.get("DATABASE_URL", "")):
    _folder.check_still_on_sqlite()
DATABASES = {"default": database_settings(_database_url, _folder.database)}
REDIS_URL = _environment.get("REDIS_URL", "")

TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": list(Queue)}}

MAILERS, DEFAULT_FROM_EMAIL = mail_settings(_environment.get("CMAS_EMAIL_URL", ""), demo=DEMO)
SILENCED_SYSTEM_CHECKS = [
    "mail.W001",  # Mail is optional, and pages say when it is missing.
    "security.W008",  # The proxy that holds the certificate redirects to HTTPS.
    # HSTS for subdomains, and preloading it, would bind other sites of the same domain.
    "security.W005",
    "security.W021",
]

MAP_TILES = tile_settings(
    _environment.get("CMAS_TILE_URL", ""),
    _environment.get("CMAS_TILE_ATTRIBUTION", ""),
    https=HTTPS,
)

AUTH_USER_MODEL = "access.User"
PASSWORD_RESET_TIMEOUT = 3600
LOGIN_URL = "access:sign_in"
LOGIN_REDIRECT_URL = "access:organisations"
LOGOUT_REDIRECT_URL = "home"
_validators = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_validators}.MinimumLengthValidator", "OPTIONS": {"min_length": 12}},
    {
        "NAME": f"{_validators}.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["email", "name"]},
    },
    {"NAME": f"{_validators}.CommonPasswordValidator"},
    {"NAME": f"{_validators}.NumericPasswordValidator"},
]

LANGUAGE_CODE = "en-gb"
LOCALE_PATHS = [ASSETS / "locale"]
# Staff pages are in English, except those that show or print what citizens get.
STAFF_VIEWS_ELSEWHERE = {"access", "studies:board"}  # Outside /manage/: a namespace or a view.
STAFF_VIEWS_OF_CITIZENS_PAGES = {
    "comfort:posters",
    "elections:paper_sheet",
    "elections:preview",
    "elections:private_results",
    "studies:preview",
}
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = DATA_DIR / "files"
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700

MAX_UPLOAD_BYTES = 100_000_000
# A year of readings for 50 zones, a row for each, is about 130 MB.
LARGER_UPLOADS = {r"/manage/[^/]+/buildings/[^/]+/readings/": 300_000_000}
DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
DATA_UPLOAD_MAX_NUMBER_FILES = 100  # A census comes as dozens of tables.

LOGGING_CONFIG = "cmas_site.logs.configure"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"routes_only": {"()": "cmas_site.logs.RoutesOnly"}},
    "formatters": {"json": {"()": "cmas_site.logs.JsonLines"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "filters": ["routes_only"],
            "formatter": "json",
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django_tasks_db": {"level": "ERROR"},
    },
}
