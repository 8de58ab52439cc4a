"""The site's settings, with whoever opens the preview taken for its author."""

from ..settings import *  # noqa: F403
from ..settings import LOGGING, MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE, "kavra_platform.authoring.middleware.sign_in_as_author"]
KAVRA_SLOTS = 2
LOGGING["loggers"] = {"django": {"level": "ERROR"}}
