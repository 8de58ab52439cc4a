"""The workers' status page, and the /metrics and /healthz endpoints."""

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client.exposition import choose_encoder

from ..accounts.decorators import admin_required
from ..accounts.models import User
from ..grading import health
from ..grading.models import Ticket
from ..grading.registry import task_classes
from ..mail.models import Mail
from . import counters, queue_status
from .metrics import SiteMetrics

MAX_TICKETS_SHOWN = 50


@require_safe
@admin_required
def operations(request: HttpRequest, user: User) -> HttpResponse:
    depths, hosts = queue_status.queue_depths().values(), queue_status.hosts()
    tickets = Ticket.objects.select_related("owner").order_by("background", "turn", "pk")
    shown = [
        *tickets.exclude(lease=None)[:MAX_TICKETS_SHOWN],
        *tickets.filter(lease=None)[:MAX_TICKETS_SHOWN],
    ]
    waiting, running = sum(d.waiting for d in depths), sum(d.running for d in depths)
    labels = {kind: task.label for kind, task in task_classes().items()}
    context = {
        "hosts": hosts,
        "slots": sum(host.slots for host in hosts),
        "waiting": waiting,
        "running": running,
        "longest_wait": round(queue_status.longest_wait()),
        "tickets": [(labels.get(ticket.kind, ticket.kind), ticket) for ticket in shown],
        "not_shown": max(waiting + running - len(shown), 0),
        "mail_waiting": Mail.objects.exclude(due_at=None).count(),
        "mail_problems": Mail.objects.exclude(error="").order_by("-pk")[:MAX_TICKETS_SHOWN],
        "has_broker": bool(settings.KAVRA_BROKER_URL),
        "broker_is_down": bool(settings.KAVRA_BROKER_URL) and not health.broker_answers(),
    }
    return render(request, "operations/operations.html", context)


def _error_response(status: int, text: str, **headers: str) -> HttpResponse:
    return HttpResponse(f"{text}\n", "text/plain", status, headers=headers)


@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.KAVRA_METRICS_TOKEN:
        raise Http404
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token, settings.KAVRA_METRICS_TOKEN):
        advice = "Send KAVRA_METRICS_TOKEN as `Authorization: Bearer TOKEN`."
        return _error_response(401, advice, **{"WWW-Authenticate": "Bearer"})
    encode, content_type = choose_encoder(request.headers.get("Accept", ""))
    counters.save()
    try:
        return HttpResponse(encode(SiteMetrics()), content_type)
    except DatabaseError:
        # An error and not zeros, which Prometheus would take for a counter reset.
        return _error_response(503, "The database is out of reach.")


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        parts = {"database": True, "sandbox": health.ready_slots().exists()}
    except DatabaseError:
        parts = {"database": False}
    if settings.KAVRA_BROKER_URL:
        parts["broker"] = health.broker_answers()
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)
