"""Takes a verified launch to its page, asking on the way for an account or a class if need be."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...accounts.tokens import digest
from ...core.exceptions import Refused
from ...core.post_data import data_if_pressed, selected_row
from ...teaching.new_class import start_class
from .. import courses, identities, line_items
from ..claims import Claims, Role
from ..forms import LmsClassForm
from ..models import Launch, LinkedCourse
from .pages import refusal

COOKIE = "lti_launch"
# On a shared computer, an unfinished launch must not wait long for the next person.
SIGN_IN_WITHIN = timedelta(minutes=15)


def _choose_account(
    request: HttpRequest, launch: Launch, claims: Claims, course: LinkedCourse | None
) -> User | HttpResponse:
    """A newcomer gets an account at once. Someone who may have another one is asked."""
    platform, present = launch.platform, request.user if request.user.is_authenticated else None
    found = identities.account_of(platform, claims.sub)
    place = courses.place_of(course, claims.sub) if course else None
    if found and not identities.may_be_mistaken(found, place, is_linked=bool(course)):
        return found
    on_roster = place.user if place else None
    if present and (
        on_roster not in (None, present)
        or present.lms_identities.filter(issuer=platform.issuer).exists()
    ):
        present = None
    if present and data_if_pressed(request, "connect"):
        identities.connect(platform, claims.sub, present)
        return present
    is_taken = User.objects.filter(email=claims.email.lower()).exists()
    may_have_one = found or present or is_taken or not course
    if not on_roster and (data_if_pressed(request, "create") or not may_have_one):
        return found or identities.create_account(
            platform, claims.sub, claims.full_name, claims.email
        )
    context = {"claims": claims, "lms": platform, "is_on_roster": bool(on_roster)}
    return render(request, "lti/account.html", context | {"present": present, "former": found})


def _sign_in(
    request: HttpRequest, launch: Launch, claims: Claims, course: LinkedCourse | None
) -> User | HttpResponse:
    if timezone.now() > launch.created_at + SIGN_IN_WITHIN:
        raise Refused(_("This launch has expired."))
    if isinstance(user := _choose_account(request, launch, claims, course), HttpResponse):
        return user
    if not user.is_active:
        raise Refused(_("This account is deactivated. Only a site admin can reactivate it."))
    if user != request.user:
        if identities.needs_own_sign_in(user, launch.platform):
            if request.user.is_authenticated:
                raise Refused(_("Someone else is signed in to Kavra. Sign out first."))
            messages.info(
                request, _("Your account has rights beyond this class, so sign in to it.")
            )
            return redirect_to_login(request.path)
        # Django expects a cron job to do this, and Kavra has none.
        request.session.clear_expired()
        login(request, user)
    Launch.objects.filter(pk=launch.pk).update(user=user)
    return user


def _choose_class(request: HttpRequest, launch: Launch, claims: Claims, user: User) -> HttpResponse:
    platform, classes = launch.platform, courses.linkable_classes(user)
    may_start = platform.may_start_classes or user.may_teach
    posted = data_if_pressed(request, "start") if may_start else None
    form = LmsClassForm(user, posted, claims.context.title)
    with transaction.atomic():
        is_new = form.is_valid()
        klass = start_class(form.save(commit=False), user) if is_new else None
        if klass := klass or selected_row(request, "link", classes):
            courses.link(platform, claims, klass, user)
            if is_new:
                klass.staff.update(from_lms=True)
            return redirect(request.path)
    context = {"claims": claims, "classes": classes, "form": form if may_start else None}
    return render(request, "lti/link.html", context)


def _open(
    request: HttpRequest, launch: Launch, claims: Claims, course: LinkedCourse, user: User
) -> HttpResponse:
    klass, is_staff = course.klass, courses.admit(course, user, claims)
    courses.note_services(course, claims)
    if claims.deep_linking:
        return redirect("class_lms_pick", klass.slug, launch.nonce)
    Launch.objects.filter(pk=launch.pk).update(claims=None)
    slug = claims.custom.lesson
    if not (assignment := klass.assignments.filter(lesson__slug=slug).first()):
        if slug:
            messages.warning(request, _("The lesson of this link is not assigned in this class."))
        return redirect("class_overview" if is_staff else "own_grades", klass.slug)
    if claims.grades and claims.grades.lineitem:
        line_items.note_url(course, assignment, claims.grades.lineitem)
    if assignment.is_exam:
        if is_staff:
            return redirect("exam_live", klass.slug, assignment.pk)
        return redirect("exam", assignment.pk)
    return redirect(assignment.lesson)


def _proceed(request: HttpRequest, launch: Launch) -> HttpResponse:
    claims = Claims.model_validate(launch.claims)
    course = courses.linked_course(launch.platform, claims)
    if not claims.role:
        raise Refused(_("Only a course's learners, assistants and teachers can open Kavra."))
    if claims.deep_linking and claims.role is Role.LEARNER:
        raise Refused(_("Only a course's staff can add links."))
    if not course and claims.role is not Role.TEACHER:
        raise Refused(
            _("This course is not linked to a class yet. Its teacher must open Kavra first.")
        )
    user = launch.user or _sign_in(request, launch, claims, course)
    if isinstance(user, HttpResponse):
        return user
    # A launch signs in once, so the Back button is no way in after signing out.
    if user != request.user:
        raise Refused(_("This launch has been used already."))
    if not course:
        return _choose_class(request, launch, claims, user)
    return _open(request, launch, claims, course, user)


@never_cache
@require_get_or_post
def enter(request: HttpRequest, nonce: str) -> HttpResponse:
    launch = Launch.objects.filter(nonce=nonce).select_related("platform").first()
    if not launch or not launch.claims:
        return refusal(request, _("This launch has been used already."))
    if digest(request.COOKIES.get(COOKIE, "")) != nonce:
        why = _(
            "This launch began in another browser, or cookies are blocked. Open it in a new tab."
        )
        return refusal(request, why)
    try:
        return _proceed(request, launch)
    except Refused as refused:
        return refusal(request, refused, 403)
