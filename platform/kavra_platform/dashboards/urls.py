from django.urls import include, path

from .views import classes, learners

class_patterns = [
    path("", classes.overview, name="class_overview"),
    path("stuck/", classes.stuck, name="class_stuck"),
    path("questions/", classes.questions, name="class_questions"),
    path("questions/<slug:question>/", classes.question, name="class_question"),
    path("misconceptions/", classes.misconceptions, name="class_misconceptions"),
    path("learners/<int:number>/", learners.learner, name="class_learner"),
    path("submissions/<int:number>/", learners.submission, name="class_submission"),
]
urlpatterns = [path("classes/<slug:klass>/", include(class_patterns))]
