from django.urls import include, path

from .views import answers, sitting, staff

exam_patterns = [
    path("", sitting.exam, name="exam"),
    path("clock/", sitting.clock, name="exam_clock"),
    path("questions/<slug:question>/", answers.answer, name="exam_answer"),
    path("questions/<slug:question>/draft/", answers.draft, name="exam_draft"),
    path("questions/<slug:question>/history/", answers.history, name="exam_history"),
    path("questions/<slug:question>/files/<path:name>", answers.file, name="exam_file"),
    path("submissions/<int:number>/", answers.outcome, name="exam_submission"),
    path("<path:name>", sitting.image, name="exam_image"),
]
staff_patterns = [
    path("", staff.exams, name="class_exams"),
    path("<int:exam>/", staff.live, name="exam_live"),
    path("<int:exam>/<int:number>/", staff.sitting, name="exam_sitting"),
]
urlpatterns = [
    path("exams/<int:exam>/", include(exam_patterns)),
    path("classes/<slug:klass>/exams/", include(staff_patterns)),
]
