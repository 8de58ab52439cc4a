from .api_form import ChoiceForm
from .question import ChoiceQuestion

QUESTION_TYPE = ChoiceQuestion
API_FORM = ChoiceForm
