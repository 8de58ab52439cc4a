from django.urls import include, path

from .views import preview, uploads

upload_patterns = [
    path("", uploads.upload, name="upload"),
    path("state/", uploads.upload_state, name="upload_state"),
    path("preview/", preview.page, name="preview"),
    path("preview/<slug:lesson>/", preview.page, name="preview"),
    path("preview/<slug:lesson>/<path:name>", preview.image, name="preview_image"),
    path("answer/<slug:lesson>/<slug:question>/", preview.answer, name="preview_answer"),
    path("answer/<slug:lesson>/<slug:question>/hint/", preview.hint, name="preview_hint"),
    path(
        "answer/<slug:lesson>/<slug:question>/files/<path:name>", preview.file, name="preview_file"
    ),
]
urlpatterns = [
    path("authoring/", uploads.index, name="authoring"),
    path("authoring/uploads/<int:number>/", include(upload_patterns)),
    path("authoring/trials/<int:number>/", preview.trial, name="trial"),
]
