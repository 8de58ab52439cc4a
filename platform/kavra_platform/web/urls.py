from django.urls import include, path

from . import views

APPS_WITH_URLS = (
    "study",
    "teaching",
    "exams",
    "marking",
    "inbox",
    "final_grades",
    "notifications",
    "roster",
    "dashboards",
    "people",
    "operations",
    "api",
    "authoring",
    "regrades",
    "accounts",
    "campus",
    "lti",
)
urlpatterns = [
    *(path("", include(f"kavra_platform.{app}.urls")) for app in APPS_WITH_URLS),
    path("language/", views.switch_language, name="set_language"),
]
handler400 = views.bad_request
handler500 = views.server_error
