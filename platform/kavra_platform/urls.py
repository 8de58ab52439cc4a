from allauth.account import views as account
from django.urls import URLPattern, URLResolver, include, path
from django.views.i18n import set_language

from .accounts.views import SignUp, first_admin
from .authoring import preview
from .authoring import views as authoring
from .courses import views as courses
from .grading.health import healthz
from .regrades import views as regrades
from .reports.views import progress
from .submissions import views as submissions

upload_patterns = [
    path("", authoring.upload, name="upload"),
    path("state/", authoring.upload_state, name="upload_state"),
    path("preview/", preview.page, name="preview"),
    path("preview/<slug:lesson>/", preview.page, name="preview"),
    path("preview/<slug:lesson>/<path:name>", preview.image, name="preview_image"),
    path("answer/<slug:lesson>/<slug:question>/", preview.answer, name="preview_answer"),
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
urlpatterns = [
    path("", courses.home, name="home"),
    path("courses/<slug:course>/", courses.course, name="course"),
    path("courses/<slug:course>/<slug:lesson>/", courses.lesson, name="lesson"),
    path("courses/<slug:course>/questions/<slug:question>/", submissions.answer, name="answer"),
    path("courses/<slug:course>/<slug:lesson>/<path:name>", courses.image, name="image"),
    path("submissions/<int:number>/", submissions.outcome, name="submission"),
    path("staff/", progress, name="staff"),
    path("authoring/", include(authoring_patterns)),
    path("accounts/signup/", SignUp.as_view(), name="account_signup"),
    path("accounts/login/", account.login, name="account_login"),
    path("accounts/logout/", account.logout, name="account_logout"),
    path("accounts/inactive/", account.account_inactive, name="account_inactive"),
    path("accounts/password/", account.password_change, name="account_change_password"),
    path("setup/<str:token>/", first_admin, name="first_admin"),
    path("language/", set_language, name="set_language"),
    path("healthz", healthz, name="healthz"),
]
handler400 = submissions.bad_request
