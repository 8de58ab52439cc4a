from allauth.account import views as account
from django.urls import URLPattern, URLResolver, include, path
from django.views.i18n import set_language

from .accounts.views import change_password, first_admin
from .authoring import preview
from .authoring import views as authoring
from .edge.errors import server_error
from .grading.health import healthz
from .regrades import views as regrades
from .reports.views import progress
from .roster.views.signup import SignUpForClass
from .study import catalogue, hints, lesson, notes
from .study import progress as own
from .submissions import views as submissions

upload_patterns = [
    path("", authoring.upload, name="upload"),
    path("state/", authoring.upload_state, name="upload_state"),
    path("preview/", preview.page, name="preview"),
    path("preview/<slug:lesson>/", preview.page, name="preview"),
    path("preview/<slug:lesson>/<path:name>", preview.image, name="preview_image"),
    path("answer/<slug:lesson>/<slug:question>/", preview.answer, name="preview_answer"),
    path("answer/<slug:lesson>/<slug:question>/hint/", preview.hint, name="preview_hint"),
]
authoring_patterns: list[URLPattern | URLResolver] = [
    path("", authoring.desk, name="desk"),
    path("uploads/<int:number>/", include(upload_patterns)),
    path("trials/<int:number>/", preview.trial, name="trial"),
    path("courses/<slug:course>/", regrades.course, name="own_course"),
    path("courses/<slug:course>/<slug:question>/", regrades.question, name="own_question"),
    path("regrades/<int:number>/", regrades.regrade, name="regrade"),
    path("regrades/<int:number>/state/", regrades.regrade_state, name="regrade_state"),
]
course_patterns = [
    path("", catalogue.course, name="course"),
    path("<slug:lesson>/", lesson.lesson, name="lesson"),
    # Without a last slash, so that the lesson's images have the same addresses in both views.
    path("<slug:lesson>/read", lesson.lesson, {"view": "read"}, name="read"),
    path("<slug:lesson>/visit", notes.visit, name="visit"),
    path("questions/<slug:question>/", submissions.answer, name="answer"),
    path("questions/<slug:question>/hint/", hints.hint, name="hint"),
    path("questions/<slug:question>/draft/", notes.draft, name="draft"),
    path("questions/<slug:question>/history/", notes.history, name="history"),
    path("<slug:lesson>/<path:name>", lesson.image, name="image"),
]
APPS_WITH_PAGES = (
    "classes",
    "roster",
    "dashboards",
    "sheets",
    "people",
    "audit",
    "operations",
    "api",
)
urlpatterns = [
    path("", catalogue.home, name="home"),
    path("courses/<slug:course>/", include(course_patterns)),
    path("submissions/<int:number>/", submissions.outcome, name="submission"),
    path("submissions/<int:number>/program.py", submissions.program_file, name="program_file"),
    path("progress/", own.progress, name="progress"),
    path("review/", own.review, name="review"),
    *(path("", include(f"kavra_platform.{app}.urls")) for app in APPS_WITH_PAGES),
    path("staff/", progress, name="staff"),
    path("authoring/", include(authoring_patterns)),
    path("accounts/signup/", SignUpForClass.as_view(), name="account_signup"),
    path("accounts/login/", account.login, name="account_login"),
    path("accounts/logout/", account.logout, name="account_logout"),
    path("accounts/inactive/", account.account_inactive, name="account_inactive"),
    path("accounts/password/", change_password, name="account_change_password"),
    path("", include("kavra_platform.campus.urls")),
    path("setup/<str:token>/", first_admin, name="first_admin"),
    path("language/", set_language, name="set_language"),
    path("healthz", healthz, name="healthz"),
]
handler400 = submissions.bad_request
handler500 = server_error
