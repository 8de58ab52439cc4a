from django.urls import include, path

from .views import columns, scheme, sheets, term

class_patterns = [
    path("gradebook/final/", scheme.scheme, name="class_final_grade"),
    path("gradebook/columns/<int:number>/", columns.column, name="class_column"),
    path("gradebook/columns/<int:number>/import/", sheets.import_scores, name="column_import"),
    path("gradebook/export/sheet/", sheets.fill_sheet, name="fill_sheet"),
    path("gradebook/term/", term.term, name="class_term"),
]
urlpatterns = [path("classes/<slug:klass>/", include(class_patterns))]
