from django.urls import include, path

from .views import (
    answers,
    classes,
    courses,
    drafts,
    files,
    hints,
    lessons,
    markdown,
    progress,
    scratch_runs,
)

course_patterns = [
    path("", courses.course, name="course"),
    path("<slug:lesson>/", lessons.lesson, name="lesson"),
    # No trailing slash, so that relative image addresses are the same in both views.
    path("<slug:lesson>/read", lessons.lesson, {"view": "read"}, name="read"),
    path("<slug:lesson>/visit", lessons.visit, name="visit"),
    path("<slug:lesson>/example", scratch_runs.example, name="example"),
    path("questions/<slug:question>/", answers.answer, name="answer"),
    path("questions/<slug:question>/hint/", hints.hint, name="hint"),
    path("questions/<slug:question>/give-up/", answers.give_up, name="give_up"),
    path("questions/<slug:question>/another/", answers.another, name="another_variant"),
    path("questions/<slug:question>/playground/", scratch_runs.playground, name="playground"),
    path("questions/<slug:question>/draft/", drafts.draft, name="draft"),
    path("questions/<slug:question>/history/", drafts.history, name="history"),
    path("questions/<slug:question>/files/<path:name>", files.question_file, name="question_file"),
    path("<slug:lesson>/<path:name>", lessons.image, name="image"),
]
urlpatterns = [
    path("", courses.home, name="home"),
    path("courses/<slug:course>/", include(course_patterns)),
    path("submissions/<int:number>/", answers.outcome, name="submission"),
    path("submissions/<int:number>/program.py", answers.program_file, name="program_file"),
    path("submissions/<int:number>/pointer/", answers.pointer, name="pointer"),
    path("runs/<int:number>/", scratch_runs.scratch_run, name="scratch_run"),
    path("editor/numpy.json", files.completions, name="completions"),
    path("editor/preview/", markdown.preview, name="markdown_preview"),
    path("progress/", progress.progress, name="progress"),
    path("review/", progress.review, name="review"),
    path("classes/", classes.classes, name="classes"),
    path("classes/<slug:klass>/mine/", classes.own_grades, name="own_grades"),
    path("join/", classes.join, name="join"),
]
