"""The site: Django and Celery."""
