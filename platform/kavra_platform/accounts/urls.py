from allauth.account import views as allauth_views
from django.urls import path

from . import views

urlpatterns = [
    path("accounts/login/", allauth_views.login, name="account_login"),
    path("accounts/logout/", allauth_views.logout, name="account_logout"),
    path("accounts/inactive/", allauth_views.account_inactive, name="account_inactive"),
    path("accounts/password/", views.change_password, name="account_change_password"),
    path("setup/<str:token>/", views.first_admin, name="first_admin"),
]
