from django.urls import path

from . import views

urlpatterns = [
    path("authoring/courses/<slug:course>/", views.course, name="manage_course"),
    path(
        "authoring/courses/<slug:course>/<slug:question>/", views.question, name="manage_question"
    ),
    path("authoring/regrades/<int:number>/", views.regrade, name="regrade"),
    path("authoring/regrades/<int:number>/state/", views.regrade_state, name="regrade_state"),
]
