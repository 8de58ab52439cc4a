from django.urls import include, path

from .views import assignments, audit_log, classes, export, gradebook, scheduling, settings

class_patterns = [
    path("settings/", settings.settings, name="class_settings"),
    path("assignments/", assignments.assignments, name="class_assignments"),
    path("settings/copy/", scheduling.copy, name="class_copy"),
    path("assignments/schedule/", scheduling.schedule, name="class_schedule"),
    path("assignments/shift/", scheduling.shift, name="class_shift"),
    path("assignments/<int:number>/", assignments.assignment, name="class_assignment"),
    path("gradebook/", gradebook.gradebook, name="class_gradebook"),
    path("gradebook/<int:number>/", gradebook.learner_grades, name="class_grades"),
    path("gradebook/export/", export.export, name="class_export"),
    path("audit/", audit_log.class_log, name="class_audit"),
]
urlpatterns = [
    path("classes/new/", classes.new_class, name="new_class"),
    path("classes/<slug:klass>/", include(class_patterns)),
]
