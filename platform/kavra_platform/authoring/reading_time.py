"""Estimates the minutes that a lesson takes, not counting the time to write its programs."""

from kavra_grader.files.lesson import FigureStep, Lesson, Step, TextStep

WORDS_A_MINUTE = 160
FIGURE_MINUTES = 1.5
QUESTION_MINUTES = 0.75


def _minutes(step: Step) -> float:
    if isinstance(step, TextStep):
        return len(step.text.own.split()) / WORDS_A_MINUTE
    return FIGURE_MINUTES if isinstance(step, FigureStep) else QUESTION_MINUTES


def minutes_to_read(lesson: Lesson) -> int:
    return max(1, round(sum(map(_minutes, lesson.steps))))
