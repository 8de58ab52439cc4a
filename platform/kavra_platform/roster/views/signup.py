from urllib.parse import parse_qs

from django.urls import reverse

from ...accounts.views import SignUp
from ...core.exceptions import Refused
from ...study.joining import class_by_code


class ClassSignUpView(SignUp):
    """The site's sign-up page, which also recognises a visitor who came by a class's join link."""

    def join_code(self) -> str:
        path, _mark, query = self.request.POST.get("next", "").partition("?")
        if path != reverse("join"):
            return ""
        try:
            return class_by_code(parse_qs(query).get("code", [""])[-1]).join_code
        except Refused:
            return ""
