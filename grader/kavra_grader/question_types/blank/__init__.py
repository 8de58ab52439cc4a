from .api_form import BlankForm
from .question import BlankQuestion

QUESTION_TYPE = BlankQuestion
API_FORM = BlankForm
