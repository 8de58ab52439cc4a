from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from ..accounts.decorators import require_get_or_post, sign_in_required
from ..accounts.models import User
from ..core.post_data import data_if_pressed
from ..mail import outbox
from . import addresses

PAGE_SIZE = 30


def _change_settings(request: HttpRequest, user: User) -> None:
    if data_if_pressed(request, "save"):
        User.objects.filter(pk=user.pk).update(wants_notices="wants_notices" in request.POST)
        messages.success(request, _("Saved."))
    elif data_if_pressed(request, "check") and outbox.is_on():
        if addresses.send_address_check(request, user):
            messages.success(
                request, _("A link is on its way to %(email)s.") % {"email": user.email}
            )
        else:
            messages.error(request, _("Too many mails were asked for. Try again in an hour."))


@require_get_or_post
@sign_in_required
def notifications(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        _change_settings(request, user)
        return redirect(request.path)
    own = user.notifications.select_related("klass")
    page = Paginator(own, PAGE_SIZE).get_page(request.GET.get("page"))
    own.filter(pk__in=[each.pk for each in page if not each.is_read]).update(is_read=True)
    context = {"page": page, "is_confirmed": outbox.is_on() and addresses.gets_notices(user)}
    return render(request, "notifications/notifications.html", context)


@require_get_or_post
@sign_in_required
def confirm_address(request: HttpRequest, user: User, token: str) -> HttpResponse:
    """Needs the account too, or the address's owner could confirm a stranger's account."""
    if not addresses.is_check_for(user, token):
        return render(request, "notifications/wrong_link.html", status=404)
    if request.method != "POST":
        return render(request, "notifications/confirm_address.html")
    User.objects.filter(pk=user.pk).update(address_proven=True)
    messages.success(request, _("Your address is confirmed."))
    return redirect("notifications")


# A mail program posts here by itself, and the token is the proof.
@csrf_exempt
@never_cache
@require_get_or_post
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    if not (user := addresses.subscriber(token)):
        return render(request, "notifications/wrong_link.html", status=404)
    if request.method == "POST":
        User.objects.filter(pk=user.pk).update(wants_notices=False)
    is_off = request.method == "POST" or not user.wants_notices
    return render(request, "notifications/unsubscribe.html", {"is_off": is_off})
