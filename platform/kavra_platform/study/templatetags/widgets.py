from django import template

from ..widgets import widget_files

register = template.Library()
register.filter("widget_files", widget_files)
