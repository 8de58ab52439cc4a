from typing import Any

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from ninja import Query, Router

from ...courses.downloads import CONTENT_TYPE, file_response
from ...policy import course_access
from ...policy.learner import LearnerPolicy
from ...study.catalogue import CourseOverview, course_overviews
from ...study.hints import open_hint
from ...study.learner_questions import questions_to_read, questions_to_solve
from ...study.views.lessons import lesson_image_response
from ..access import policy_if_open
from ..errors import with_errors
from ..schemas.common import localized
from ..schemas.courses import Course, CoursePage, CourseSummary, Progress
from ..schemas.lessons import Hint, Lesson, Question
from ..schemas.pagination import Window
from ..tokens import TokenRequest

router = Router(tags=["Courses"])
LESSON = "/courses/{slug:course}/lessons/{slug:lesson}"
IMAGE_RESPONSE: dict[str, Any] = {"responses": {200: {"content": {"image/*": {}}}}}
FILE_RESPONSE: dict[str, Any] = {"responses": {200: {"content": {CONTENT_TYPE: {}}}}}


def _overview(request: TokenRequest, course: str) -> CourseOverview:
    (overview,) = course_overviews(
        request.auth, LearnerPolicy(request.auth, course_access.get_course(request.auth, course))
    )
    return overview


@router.get("/courses", response=with_errors({200: CoursePage}))
def list_courses(request: TokenRequest, window: Query[Window]) -> CoursePage:
    """The open courses, and the private ones that you own, teach or take."""
    return CoursePage.of(
        course_access.courses(request.auth), window, lambda rows: map(CourseSummary.of, rows)
    )


@router.get("/courses/{slug:course}", response=with_errors({200: Course}, 404))
def get_course(request: TokenRequest, course: str) -> Course:
    """Returns the course's sections and lessons, with your due dates."""
    return Course.on(_overview(request, course))


@router.get("/courses/{slug:course}/progress", response=with_errors({200: Progress}, 404))
def get_progress(request: TokenRequest, course: str) -> Progress:
    """Your own, in the course and in each lesson."""
    return Progress.on(_overview(request, course))


@router.get(LESSON, response=with_errors({200: Lesson}, 403, 404))
def get_lesson(request: TokenRequest, course: str, lesson: str) -> Lesson:
    """Returns the lesson's steps with your work. Before it opens, the error is `not_open`."""
    found = course_access.get_lesson(request.auth, course, lesson)
    policy = policy_if_open(request.auth, found.course, found.pk)
    asked = policy.offered(found.pk, course_access.questions_in(request.auth, found))
    solving, reading = questions_to_solve(asked, policy), questions_to_read(asked, policy)
    questions = {slug: Question.of(shown, reading[slug].key) for slug, shown in solving.items()}
    return Lesson.of(found, questions)


@router.get(
    LESSON + "/images/{path:name}",
    response=with_errors({200: None}, 404),
    openapi_extra=IMAGE_RESPONSE,
)
def get_image(request: TokenRequest, course: str, lesson: str, name: str) -> HttpResponse:
    """An image, by the path that the lesson's Markdown gives."""
    return lesson_image_response(request.auth, course, lesson, name)


@router.get(
    "/courses/{slug:course}/questions/{slug:question}/files/{path:name}",
    response=with_errors({200: None}, 403, 404),
    openapi_extra=FILE_RESPONSE,
)
def get_file(request: TokenRequest, course: str, question: str, name: str) -> HttpResponseBase:
    """A file that the question's form lists. Before its assignment opens: `not_open`."""
    asked = course_access.get_question(request.auth, course, question)
    policy_if_open(request.auth, asked.course, asked.lesson_id, asked.pk)
    return file_response(request, asked.version.spec, name)


@router.put(
    "/courses/{slug:course}/questions/{slug:question}/hints/{int:number}",
    response=with_errors({200: Hint}, 403, 404),
)
def open_a_hint(request: TokenRequest, course: str, question: str, number: int) -> Hint:
    """Hints open in order, from 1. Your teachers see that you opened one."""
    asked = course_access.get_question(request.auth, course, question)
    hint = open_hint(
        policy_if_open(request.auth, asked.course, asked.lesson_id, asked.pk), asked, number
    )
    return Hint(number=number, text=localized(hint))
