from django.urls import URLPattern, URLResolver, include, path

from .views import answer, learner, overview, rubric

question_patterns = [
    path("", overview.question, name="mark_question"),
    path("start/", answer.start, name="mark_start"),
    path("rubric/", rubric.rubric, name="mark_rubric"),
    path("<int:number>/", answer.answer, name="mark_answer"),
]
class_patterns: list[URLPattern | URLResolver] = [
    path("marking/", overview.marking, name="class_marking"),
    path("marking/<int:assignment>/<slug:question>/", include(question_patterns)),
    path("mine/answers/<int:number>/", learner.own_answer, name="own_answer"),
]
urlpatterns = [path("classes/<slug:klass>/", include(class_patterns))]
