"""The web application. Without a broker it also grades, in threads of its own."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from servestatic import ServeStatic

from .middleware.headers import with_plain_headers
from .static_files import gathered_static_files

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kavra_platform.settings")
# Not its Django middleware, which is asynchronous and would start an event loop for each request.
application = ServeStatic(with_plain_headers(get_wsgi_application()))
application.add_files(gathered_static_files(), prefix=settings.STATIC_URL)


def _start_threads() -> None:
    # Only now can models be imported.
    from ..grading import embedded
    from ..operations import counters

    embedded.start()
    counters.save_periodically()


_start_threads()
