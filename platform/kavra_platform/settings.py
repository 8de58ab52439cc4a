"""Django's settings. docs/operators/running.md lists the variables that change them."""

from pathlib import Path
from typing import Any

from kavra_grader import figures
from kavra_sandbox import DEFAULT_BUDGET_MB

from .campus.environment import campus, providers
from .core import environment, languages, service_urls
from .core.setting_names import refuse_typos
from .study import widgets

PACKAGE = Path(__file__).resolve().parent

refuse_typos()
KAVRA_HOME = environment.home()
KAVRA_BROKER_URL = service_urls.broker_url()
KAVRA_SLOTS = environment.positive_integer("KAVRA_SLOTS", environment.default_slots())
KAVRA_LIBRARY_MB = environment.positive_integer("KAVRA_LIBRARY_MB", DEFAULT_BUDGET_MB * KAVRA_SLOTS)
KAVRA_GUESTS = environment.on_or_off("KAVRA_GUESTS")
KAVRA_SIGNUP = environment.on_or_off("KAVRA_SIGNUP")
KAVRA_ACCOUNT_MB = environment.positive_integer("KAVRA_ACCOUNT_MB", 100)
KAVRA_UNENROLLED_MB = environment.positive_integer("KAVRA_UNENROLLED_MB", 10_000)
KAVRA_ALL_GUESTS_MB = environment.positive_integer("KAVRA_ALL_GUESTS_MB", 1000)
KAVRA_METRICS_TOKEN = environment.metrics_token()
KAVRA_CAMPUS = campus()
KAVRA_MAIL = service_urls.mail_server()
DEFAULT_FROM_EMAIL = service_urls.mail_sender()
# For links in mail. Without KAVRA_URL, `serve` replaces it with the address that it listens on.
KAVRA_SITE_URL = _url.geturl() if (_url := environment.public_url()) else "http://127.0.0.1:8000"

SECRET_KEY = environment.secret_key(KAVRA_HOME)
DATABASES = {"default": service_urls.database(KAVRA_HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if _url:
    ALLOWED_HOSTS.append(f"[{_url.hostname}]" if ":" in str(_url.hostname) else str(_url.hostname))
    CSRF_TRUSTED_ORIGINS = [_url.geturl()]
if _url and _url.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    # Kavra does not speak TLS itself, so a proxy stands before it. See docs/operators/tls.md.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    # The last address in X-Forwarded-For is then the client's, by which the throttles count.
    ALLAUTH_TRUSTED_PROXY_COUNT = 1
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _url.netloc
    # Asked from beside the server, not through the proxy.
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # The browsers' preload list takes whole domains and is slow to leave: that is for their owners.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "kavra_platform.core",
    "kavra_platform.accounts",
    "kavra_platform.courses",
    "kavra_platform.grading",
    "kavra_platform.classes",
    "kavra_platform.submissions",
    "kavra_platform.mail",
    "kavra_platform.rubrics",
    "kavra_platform.scoring",
    "kavra_platform.audit",
    "kavra_platform.policy",
    "kavra_platform.notifications",
    "kavra_platform.answering",
    "kavra_platform.study",
    "kavra_platform.teaching",
    "kavra_platform.authoring",
    "kavra_platform.exams",
    "kavra_platform.regrades",
    "kavra_platform.roster",
    "kavra_platform.dashboards",
    "kavra_platform.marking",
    "kavra_platform.inbox",
    "kavra_platform.final_grades",
    "kavra_platform.api",
    "kavra_platform.campus",
    "kavra_platform.lti",
    "kavra_platform.people",
    "kavra_platform.operations",
    "kavra_platform.web",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "csp",
    "django_ace",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "kavra_platform.api.middleware.api_middleware",
    "kavra_platform.accounts.browsers.remember_browser",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "kavra_platform.web.middleware.errors.raise_gateway_error",
    "django.middleware.common.CommonMiddleware",
    "kavra_platform.web.middleware.sizes.BodySizeLimit",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "kavra_platform.web.middleware.errors.WrongMethodPage",
]
ROOT_URLCONF = "kavra_platform.web.urls"
WSGI_APPLICATION = "kavra_platform.web.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "kavra_platform.web.context_processors.header",
            ]
        },
    }
]
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    # An exam's unanswered questions, at about 4 KB each.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 3000},
    },
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [
    *PACKAGE.glob("*/static"),
    *figures.static_folders().items(),
    *widgets.static_folders().items(),
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # The editor's stylesheet holds its icons.
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

SESSION_ENGINE = "kavra_platform.accounts.sessions"
AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 2 * 3600
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "kavra_platform.accounts.adapter.AccountAdapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_SIGNUP_FORM_CLASS = "kavra_platform.accounts.signup.NameForm"
ACCOUNT_SESSION_REMEMBER = True
# There may be no mail server, so nothing can depend on a message arriving.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_PREVENT_ENUMERATION = False
# allauth counts in one process's memory, and would lock a classroom out. See accounts/throttle.py.
ACCOUNT_RATE_LIMITS = False
SOCIALACCOUNT_ADAPTER = "kavra_platform.campus.adapter.CampusAdapter"
SOCIALACCOUNT_PROVIDERS = providers(KAVRA_CAMPUS)
SOCIALACCOUNT_EMAIL_REQUIRED = False

LANGUAGE_CODE = "en"
LANGUAGES = list(languages.languages().items())
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [languages.LOCALE]
TIME_ZONE = "UTC"

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "kavra_platform.core.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {
        # Asked again and again while a site starts, and its answer already says what is missing.
        "not_healthz": {
            "()": "django.utils.log.CallbackFilter",
            "callback": lambda record: record.args != ("Service Unavailable", "/healthz"),
        }
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": ["not_healthz"],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"kavra_platform": {"level": "INFO"}, "django": {"level": "ERROR"}},
}
