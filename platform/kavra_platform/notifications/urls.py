from django.urls import path

from . import views

urlpatterns = [
    path("notifications/", views.notifications, name="notifications"),
    path("notifications/off/<str:token>/", views.unsubscribe, name="unsubscribe"),
    path("accounts/confirm/<str:token>/", views.confirm_address, name="confirm_address"),
]
