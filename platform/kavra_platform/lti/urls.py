from django.urls import path

from .views import admin, class_page, launch, picker, protocol

urlpatterns = [
    path("lti/jwks", protocol.jwks, name="lti_jwks"),
    path("lti/login", protocol.login, name="lti_login"),
    path("lti/launch", protocol.launch, name="lti_launch"),
    path("lti/register/<slug:token>", protocol.register, name="lti_register"),
    path("lti/return/<slug:token>", protocol.return_to_lms, name="lti_return"),
    path("lti/launch/<slug:nonce>/", launch.enter, name="lti_enter"),
    path("classes/<slug:klass>/lms/", class_page.overview, name="class_lms"),
    path("classes/<slug:klass>/lms/roster/", class_page.roster, name="class_lms_roster"),
    path("classes/<slug:klass>/lms/<int:number>/", class_page.scores, name="class_lms_scores"),
    path("classes/<slug:klass>/lms/pick/<slug:nonce>/", picker.pick, name="class_lms_pick"),
    path("site/lms/", admin.platforms, name="lms_platforms"),
    path("site/lms/<int:number>/", admin.platform, name="lms_platform"),
]
