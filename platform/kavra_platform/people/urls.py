from django.urls import path

from . import granting_views, own, views

urlpatterns = [
    path("site/people/", views.people, name="people"),
    path("site/people/<int:number>/", views.person, name="person"),
    path("site/people/<int:number>/erase/", views.erase, name="erase_person"),
    path("site/listed/<int:number>/erase/", views.erase_listed, name="erase_listed"),
    path("site/owners/", granting_views.owners, name="course_owners"),
    path("site/invitations/", granting_views.site_invitations, name="site_invitations"),
    path("classes/<slug:klass>/settings/staff/", granting_views.class_staff, name="class_staff"),
    path(
        "accounts/invitations/<slug:token>/",
        granting_views.rights_invitation,
        name="rights_invitation",
    ),
    path("accounts/data/", own.own_data, name="own_data"),
    path("accounts/data/download/", own.own_data_file, name="own_data_file"),
]
