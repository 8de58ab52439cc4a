from ..accounts.forms import ConfirmPasswordForm
from .models import Token


class TokenForm(ConfirmPasswordForm):
    name = Token._meta.get_field("name").formfield()
    field_order = ["name", "password"]
