from .api_form import CodeForm
from .question import CodeQuestion

QUESTION_TYPE = CodeQuestion
API_FORM = CodeForm
