from allauth.account import views as account
from django.urls import path
from django.views.i18n import set_language

from .accounts.views import first_admin
from .courses import views as courses
from .grading.health import healthz
from .reports.views import progress
from .submissions import views as submissions

urlpatterns = [
    path("", courses.home, name="home"),
    path("courses/<slug:course>/", courses.course, name="course"),
    path("courses/<slug:course>/<slug:lesson>/", courses.lesson, name="lesson"),
    path("courses/<slug:course>/questions/<slug:question>/", submissions.answer, name="answer"),
    path("submissions/<int:number>/", submissions.outcome, name="submission"),
    path("staff/", progress, name="staff"),
    path("accounts/signup/", account.signup, name="account_signup"),
    path("accounts/login/", account.login, name="account_login"),
    path("accounts/logout/", account.logout, name="account_logout"),
    path("accounts/inactive/", account.account_inactive, name="account_inactive"),
    path("accounts/password/", account.password_change, name="account_change_password"),
    path("setup/<str:token>/", first_admin, name="first_admin"),
    path("language/", set_language, name="set_language"),
    path("healthz", healthz, name="healthz"),
]
handler400 = submissions.bad_request
