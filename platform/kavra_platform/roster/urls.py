from django.urls import path

from .views import enrolment, imports, join_requests, links, roster, signup

urlpatterns = [
    path("accounts/signup/", signup.ClassSignUpView.as_view(), name="account_signup"),
    path("classes/<slug:klass>/roster/", roster.roster, name="class_roster"),
    path("classes/<slug:klass>/roster/import/", imports.upload, name="roster_import"),
    path("classes/<slug:klass>/roster/requests/", join_requests.review, name="join_requests"),
    path("classes/<slug:klass>/roster/new/", enrolment.add_enrolment, name="roster_add"),
    path(
        "classes/<slug:klass>/roster/<int:number>/",
        enrolment.enrolment_detail,
        name="roster_enrolment",
    ),
    path("invitations/<slug:token>/", links.invitation, name="invitation"),
    path("accounts/forgot/", links.forgot_password, name="forgot_password"),
    path(
        "accounts/forgot/<slug:token>/", links.password_reset_by_mail, name="password_reset_by_mail"
    ),
    path("accounts/reset/<slug:token>/", links.password_reset, name="password_reset"),
]
