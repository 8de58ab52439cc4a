"""The web application. Without a broker it also grades, in threads of its own."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kavra_platform.settings")
application = get_wsgi_application()

if not settings.KAVRA_BROKER_URL:
    from .grading.slot import Slot

    for _ in range(settings.KAVRA_SLOTS):
        Slot().start()
