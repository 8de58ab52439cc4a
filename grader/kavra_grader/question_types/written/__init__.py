from .api_form import WrittenForm
from .question import WrittenQuestion

QUESTION_TYPE = WrittenQuestion
API_FORM = WrittenForm
