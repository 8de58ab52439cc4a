from django.urls import path

from .views import join_requests, linked, listing, place, signup, upload

urlpatterns = [
    path("accounts/signup/", signup.SignUpForClass.as_view(), name="account_signup"),
    path("classes/<slug:klass>/roster/", listing.roster, name="class_roster"),
    path("classes/<slug:klass>/roster/import/", upload.upload, name="roster_import"),
    path("classes/<slug:klass>/roster/requests/", join_requests.review, name="join_requests"),
    path("classes/<slug:klass>/roster/new/", place.new_place, name="roster_add"),
    path("classes/<slug:klass>/roster/<int:number>/", place.place, name="roster_place"),
    path("invitations/<slug:token>/", linked.invitation, name="invitation"),
    path("accounts/reset/<slug:token>/", linked.password_reset, name="password_reset"),
]
