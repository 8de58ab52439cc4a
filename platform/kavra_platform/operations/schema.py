"""Finds which migrations a database has applied, and which tables they create."""

from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState
from django.db.models import Model

MigrationKey = tuple[str, str]
Models = dict[str, type[Model]]


def applied() -> list[MigrationKey]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def unknown(migrations: Iterable[MigrationKey]) -> list[str]:
    """Returns the migrations that this release lacks, which must come from a newer one."""
    on_disk = MigrationLoader(None).disk_migrations
    known = {*on_disk, *(tuple(step) for each in on_disk.values() for step in each.replaces)}
    return [".".join(step) for step in migrations if step not in known]


def pending() -> list[str]:
    executor = MigrationExecutor(connection)
    return [str(step) for step, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


def _recorded(executor: MigrationExecutor) -> list[Migration]:
    """Returns the applied migrations in order.

    Django picks a squashed one or its parts, as recorded.
    """
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    done = executor.loader.applied_migrations
    return [step for step, _ in everything if (step.app_label, step.name) in done]


def _models(state: ProjectState) -> Models:
    models: list[Any] = [
        *state.apps.get_models(include_auto_created=True),
        MigrationRecorder.Migration,
    ]
    return {m._meta.db_table: m for m in models if m._meta.managed and not m._meta.proxy}


def models_as_migrated() -> Models:
    """Returns the models by table name as the database has them, which may be behind the code."""
    state = ProjectState()
    for step in _recorded(MigrationExecutor(connection)):
        step.mutate_state(state, preserve=False)
    return _models(state)


def build(migrations: Iterable[MigrationKey]) -> Models:
    """Creates the tables of exactly these migrations in an empty database."""
    recorder = MigrationRecorder(connection)
    for step in migrations:
        recorder.record_applied(*step)
    executor, state = MigrationExecutor(connection), ProjectState()
    # Render the models once, so that each migration re-renders only those it changes.
    state.apps.get_models()
    for migration in _recorded(executor):
        state = executor.apply_migration(state, migration)
        if connection.vendor == "postgresql":
            # PostgreSQL refuses to alter a table while deferred constraint checks are pending.
            connection.check_constraints()
    return _models(state)
