from django.urls import include, path
from django.views.i18n import set_language

from . import views

APPS_WITH_URLS = (
    "study",
    "teaching",
    "exams",
    "roster",
    "dashboards",
    "people",
    "operations",
    "api",
    "authoring",
    "regrades",
    "accounts",
    "campus",
)
urlpatterns = [
    *(path("", include(f"kavra_platform.{app}.urls")) for app in APPS_WITH_URLS),
    path("language/", set_language, name="set_language"),
]
handler400 = views.bad_request
handler500 = views.server_error
