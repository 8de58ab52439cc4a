"""The addresses that an LMS, or a browser on its way from one, calls."""

from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_safe

from ...accounts.decorators import require_get_or_post
from ...accounts.tokens import digest, new_token
from ...core.exceptions import Refused
from .. import keys, registration
from ..login import PARAMETERS, authentication_url, platform_for
from ..models import Launch
from ..services import Failure
from ..verification import verify
from ..worker import KEEP_LAUNCHES
from .launch import COOKIE
from .pages import framed, refusal

MAX_PARAMETERS_LENGTH = 8000


@require_safe
def jwks(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"keys": keys.published()})


@csrf_exempt
@never_cache
@require_get_or_post
def login(request: HttpRequest) -> HttpResponse:
    sent = request.POST or request.GET
    given = {name: str(sent[name]) for name in (*PARAMETERS, "frame") if name in sent}
    if len(urlencode(given)) > MAX_PARAMETERS_LENGTH:
        return refusal(request, _("This is not a valid LTI 1.3 launch."))
    try:
        platform = platform_for(given)
    except Refused as refused:
        return refusal(request, refused)
    secret = new_token()
    if request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame"):
        context = {
            "link": f"{request.path}?{urlencode(given | {'frame': secret})}",
            "frame": secret,
        }
        return framed(request, platform, "lti/new_tab.html", context)
    launch_url = registration.tool_urls(request)["launch"]
    response = HttpResponseRedirect(authentication_url(platform, given, secret, launch_url))
    response.set_cookie(
        COOKIE,
        secret,
        max_age=KEEP_LAUNCHES,
        path=reverse("lti_enter", args=[digest(secret)]),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@csrf_exempt
@never_cache
@require_get_or_post
def launch(request: HttpRequest) -> HttpResponse:
    if error := request.POST.get("error"):
        said = f"{error} {request.POST.get('error_description', '')}"[:300]
        return refusal(request, _("The LMS refused the launch: %(why)s") % {"why": said})
    if not (token := request.POST.get("id_token")):
        return refusal(
            request, _("This address is for an LMS. Open Kavra from a link in your course.")
        )
    try:
        verified = verify(request.POST.get("state", ""), token)
    except Refused as refused:
        return refusal(request, refused)
    except Failure as failure:
        return refusal(
            request, _("Kavra could not fetch the keys of the LMS. %(why)s") % {"why": failure}, 502
        )
    # A browser sends its cookies with a GET from another site, but not with this POST.
    return HttpResponseRedirect(reverse("lti_enter", args=[verified.nonce]), status=303)


@never_cache
@require_GET
def register(request: HttpRequest, token: str) -> HttpResponse:
    if not (platform := registration.platform_waiting_for(token)):
        return refusal(request, _("This link no longer works"), 404)
    try:
        registration.register(platform, request)
    except Refused as refused:
        return refusal(request, refused)
    return framed(request, platform, "lti/registered.html", {"platform": platform})


@never_cache
@require_safe
def return_to_lms(request: HttpRequest, token: str) -> HttpResponse:
    """An LMS takes the picked links only from its own frame, which asks here until they come."""
    found = Launch.objects.filter(frame=digest(token)).order_by("pk").last()
    if found and found.response:
        return framed(request, found.platform, "lti/return.html", found.response)
    return HttpResponse(status=410 if found and not found.claims else 204)
