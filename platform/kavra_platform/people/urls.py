from django.urls import path

from .views import accounts, audit_log, personal_data, progress, rights

urlpatterns = [
    path("site/people/", accounts.people, name="people"),
    path("site/people/<int:number>/", accounts.person, name="person"),
    path("site/people/<int:number>/erase/", accounts.erase, name="erase_person"),
    path("site/listed/<int:number>/erase/", accounts.erase_listed, name="erase_listed"),
    path("site/owners/", rights.owners, name="course_owners"),
    path("site/invitations/", rights.site_invitations, name="site_invitations"),
    path("classes/<slug:klass>/settings/staff/", rights.class_staff, name="class_staff"),
    path(
        "accounts/invitations/<slug:token>/",
        rights.rights_invitation,
        name="rights_invitation",
    ),
    path("accounts/data/", personal_data.own_data, name="own_data"),
    path("accounts/data/download/", personal_data.own_data_file, name="own_data_file"),
    path("site/audit/", audit_log.site_log, name="site_audit"),
    path("staff/", progress.progress, name="staff"),
]
