"""The settings of `kavra preview`, where every visitor is treated as the author."""

from ..settings import *  # noqa: F403
from ..settings import LOGGING, MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE, "kavra_platform.authoring.middleware.sign_in_as_author"]
KAVRA_SLOTS = 2
LOGGING["loggers"] = {"django": {"level": "ERROR"}}
