"""The pages about a whole class."""

from collections import Counter

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from kavra_grader.question_types import question_types

from ...answering.variants import spec_of
from ...courses.models import Question
from ...study.steps import shown_question
from ...submissions.models import Submission
from .. import answers
from ..activity import activity
from ..item_analysis import MIN_LEARNERS, ItemAnalysis
from ..misconceptions import with_follow_up, wrong_answer_groups
from ..progress import Progress
from ..scope import Scope
from ..stuck import stuck_learners, stuck_rows
from ..variants import first_tries, variant_rows, with_a_hard_variant
from .decorators import Context, dashboard, paged

ROWS_PER_PAGE = 40
CARDS_PER_PAGE = 10
CARDS_OF_EACH_KIND = 4
BARS = 8


@dashboard
def overview(request: HttpRequest, scope: Scope) -> Context:
    progress = Progress(scope)
    learners, by_lesson = progress.learners, progress.by_lesson()
    if behind_first := request.GET.get("order") == "behind":
        learners = sorted(learners, key=lambda learner: learner.total)
    page = paged(request, learners, ROWS_PER_PAGE)
    return {
        "progress": progress,
        "size": len(learners),
        "questions": len(scope.questions),
        "by_lesson": by_lesson,
        "periods": activity(progress),
        "behind_first": behind_first,
        "page": page,
        "rows": [
            (learner, [(learner.solved.get(s.lesson.pk), s.questions) for s in by_lesson])
            for learner in page
        ],
    }


@dashboard
def stuck(request: HttpRequest, scope: Scope) -> Context:
    found = stuck_rows(scope)
    worst = Counter(row.question for row in found).most_common(BARS)
    page = paged(request, found, ROWS_PER_PAGE)
    return {
        "learners": len({row.learner for row in found}),
        "worst": [(scope.questions[pk], count) for pk, count in worst],
        "page": page,
        "cases": stuck_learners(scope, list(page)),
    }


@dashboard
def questions(request: HttpRequest, scope: Scope) -> Context:
    tried = ItemAnalysis(scope).items()
    return {
        "items": tried,
        "untried": len(scope.questions) - len(tried),
        "with_a_hard_variant": with_a_hard_variant(scope),
        "suspects": [item for item in tried if item.suspect_key],
        "hardest": sorted(tried, key=lambda item: item.first_try_rate)[:BARS],
        "measured": [item for item in tried if item.discrimination is not None],
        "fewest": MIN_LEARNERS,
    }


@dashboard
def question(request: HttpRequest, scope: Scope, question: str) -> Context:
    shown = Question.objects.filter(course=scope.klass.course_id, draft=False)
    found = get_object_or_404(shown, slug=question)
    counts = first_tries(scope, [found.pk])[found.pk] if found.version.template else {}
    variants = variant_rows(found.version, counts)
    wanted = (row for row in variants if row.key == request.GET.get("variant"))
    variant = next(wanted, variants[0] if variants else None)
    spec = spec_of(found, variant.key if variant else "")
    context: Context = {"question": found, "variants": variants, "variant": variant}
    context["asked"] = shown_question(
        spec, found.slug, reverse("answer", args=[scope.klass.course.slug, found.slug]), 0
    )
    if found.pk not in scope.questions:
        return context
    analysis = ItemAnalysis(scope, only=found.pk)
    item, responses = analysis.item(found.pk), analysis.responses(found.pk)
    page = paged(request, wrong_answer_groups(scope, found.pk, fewest=1), CARDS_PER_PAGE)
    suspect_key = (
        item and item.suspect_key and Submission.objects.filter(pk=item.suspect_key.sample).first()
    )
    return context | {
        "counted": scope.questions[found.pk],
        "item": item,
        "strong": len(analysis.strongest(found.pk)),
        "needed": answers.attempts_needed(responses),
        "unsolved": int((~responses["solved"]).sum()),
        "option_counts": answers.option_counts(analysis, found),
        "key": spec.describe_key(request.LANGUAGE_CODE),
        "suspect_key": suspect_key and answers.describe_answer(suspect_key),
        "owners": list(scope.klass.course.owners.filter(is_active=True, is_author=True)),
        "fewest": MIN_LEARNERS,
        "page": page,
        "found": with_follow_up(scope, list(page)),
    }


@dashboard
def misconceptions(request: HttpRequest, scope: Scope) -> Context:
    types = [name for name, kind in question_types().items() if kind.needs_sandbox]
    exercises = Question.objects.filter(course=scope.klass.course_id, current__type__in=types)
    programs = set(exercises.values_list("pk", flat=True))
    every = wrong_answer_groups(scope)
    kinds = {
        "named": [group for group in every if group.mistake],
        "programs": [g for g in every if not g.mistake and g.question in programs],
        "answers": [g for g in every if not g.mistake and g.question not in programs],
    }
    page = None
    if (chosen := request.GET.get("kind", "")) in kinds:
        page = paged(request, kinds[chosen], CARDS_PER_PAGE)
        shown = {chosen: list(page)}
    else:
        shown = {kind: found[:CARDS_OF_EACH_KIND] for kind, found in kinds.items()}
    found = with_follow_up(scope, [group for some in shown.values() for group in some])
    samples = {kind: {group.sample for group in some} for kind, some in shown.items()}
    return {
        "page": page,
        "kinds": [
            (kind, len(kinds[kind]), [each for each in found if each.sample.pk in samples[kind]])
            for kind in shown
        ],
    }
