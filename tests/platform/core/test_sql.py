from kavra_platform.answering.queue_tasks import WITH_VERSION
from kavra_platform.core.sql import first_objects
from kavra_platform.courses.models import QuestionVersion
from kavra_platform.submissions.models import Submission


def typed_values(row):
    values = [getattr(row, field.attname) for field in row._meta.concrete_fields]
    return [(type(value), value) for value in values]


def test_plain_sql_gives_the_objects_that_the_orm_does(learner):
    learner.submit('print("ğ")')
    stored, kinds = Submission.objects.get(), (Submission, QuestionVersion)
    submission, version = first_objects(kinds, WITH_VERSION, [stored.pk])
    assert typed_values(submission) == typed_values(stored)
    assert typed_values(version) == typed_values(stored.version)
    assert first_objects(kinds, WITH_VERSION, [stored.pk + 1]) == []
