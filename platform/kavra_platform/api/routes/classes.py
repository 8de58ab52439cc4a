from django.utils.translation import gettext as _
from ninja import File, Query, Router, UploadedFile

from ...policy.class_access import get_class, staffed_classes
from ...roster.import_plan import plan_import
from ...roster.importing import import_people
from ...roster.reading.file import read_roster
from ...roster.reading.problems import MAX_BYTES
from ...scoring.gradebook import Gradebook
from ..errors import ApiError, with_errors
from ..schemas.classes import Class, ClassPage, Place, RosterPage
from ..schemas.gradebook import GradebookPage, GradebookRow
from ..schemas.imports import Import, ImportOptions, details_of
from ..schemas.pagination import Window
from ..tokens import TokenRequest

router = Router(tags=["Classes"])


@router.get("/classes", response=with_errors({200: ClassPage}))
def list_classes(request: TokenRequest, window: Query[Window]) -> ClassPage:
    """Those of which you are a teacher or an assistant. A site admin gets all."""
    classes = staffed_classes(request.auth).prefetch_related("categories").order_by("pk")
    return ClassPage.of(classes, window, lambda rows: map(Class.of, rows))


@router.get("/classes/{slug:class_id}/roster", response=with_errors({200: RosterPage}, 404))
def get_roster(request: TokenRequest, class_id: str, window: Query[Window]) -> RosterPage:
    """Lists the roster by number and name, with dropped learners. For the class's staff."""
    enrolments = get_class(request.auth, class_id).enrolments.select_related("section")
    return RosterPage.of(enrolments, window, lambda rows: map(Place.of, rows))


@router.post(
    "/classes/{slug:class_id}/roster/import", response=with_errors({200: Import}, 403, 404, 409)
)
def import_a_roster(
    request: TokenRequest, class_id: str, options: Query[ImportOptions], file: File[UploadedFile]
) -> Import:
    """Imports all of a CSV or xlsx file, or with any error none. For the class's teachers."""
    klass = get_class(request.auth, class_id, teachers_only=True)
    if (file.size or 0) > MAX_BYTES:
        raise ApiError(413)
    roster = read_roster(file.read())
    plan = plan_import(klass, roster.people)
    if errors := roster.errors + plan.errors:
        message = _("The file has errors, and nothing was imported.")
        raise ApiError(422, message, code="invalid_file", details=details_of(errors))
    if not options.dry_run:
        # With this plan's mark at least, so that what is reported is what was done.
        drop, mark = options.drop_missing, options.mark or plan.mark
        import_people(klass, roster.people, request.auth, drop_missing=drop, mark=mark)
    return Import.of(plan, roster.notes, applied=not options.dry_run)


@router.get("/classes/{slug:class_id}/gradebook", response=with_errors({200: GradebookPage}, 404))
def get_gradebook(request: TokenRequest, class_id: str, window: Query[Window]) -> GradebookPage:
    """A row for each learner who is not dropped, in the roster's order. For the class's staff."""
    book = Gradebook(get_class(request.auth, class_id))
    enrolments = book.klass.enrolments.filter(dropped=False).select_related("section")
    return GradebookPage.of(enrolments, window, lambda rows: map(GradebookRow.of, book.rows(rows)))
