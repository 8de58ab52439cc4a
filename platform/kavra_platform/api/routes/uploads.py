from typing import Annotated

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.urls import reverse
from ninja import File, Router, Status, UploadedFile
from ninja.params.functions import Query

from ...accounts.models import User
from ...authoring import access
from ...authoring.forms import UploadForm
from ...authoring.uploads import MAX_BYTES, create_upload, publish
from ..errors import ApiError, with_errors
from ..schemas.common import Detail
from ..schemas.uploads import Changes, Upload
from ..tokens import TokenRequest

router = Router(tags=["Sync"])
INTO = Query(
    description="A course of yours that a lone lesson goes into. By default it makes its own."
)


def _author(request: TokenRequest) -> User:
    if not request.auth.may_author:
        raise PermissionDenied
    return request.auth


@router.post("/uploads", response=with_errors({201: Upload}, 403, 429))
def upload_files(
    request: TokenRequest,
    response: HttpResponse,
    file: File[UploadedFile],
    into: Annotated[str, INTO] = "",
) -> Status[Upload]:
    """Takes a lesson file or a zip, and queues its check. For authors; your last 10 are kept."""
    form = UploadForm(author := _author(request), {"into": into}, {"file": file})
    if (file.size or 0) > MAX_BYTES:
        raise ApiError(413)
    if not form.is_valid():
        said = ((field, str(text)) for field, texts in form.errors.items() for text in texts)
        raise ApiError(422, details=[Detail(field=f, row=None, message=text) for f, text in said])
    upload = create_upload(author, str(file.name), file.read(), into)
    response.headers["Location"] = reverse("api:get_upload", args=[upload.pk])
    return Status(201, Upload.of(upload))


@router.get("/uploads/{int:upload}", response=with_errors({200: Upload}, 403, 404))
def get_upload(request: TokenRequest, upload: int) -> Upload:
    """One of your own. Ask again while its state is `checking`."""
    return Upload.of(access.get_upload(_author(request), upload))


@router.get("/uploads/{int:upload}/changes", response=with_errors({200: Changes}, 403, 404, 409))
def get_changes(request: TokenRequest, upload: int) -> Changes:
    """What publishing would change now. It is refused wherever publishing would be."""
    return Changes(changes=publish(access.get_upload(_author(request), upload), dry_run=True))


@router.post("/uploads/{int:upload}/publish", response=with_errors({200: Changes}, 403, 404, 409))
def publish_an_upload(request: TokenRequest, upload: int) -> Changes:
    """Publishes files that passed the check. Only a course's owners and admins can replace it."""
    return Changes(changes=publish(access.get_upload(_author(request), upload)))
