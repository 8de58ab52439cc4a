from .api_form import MatchForm
from .question import MatchQuestion

QUESTION_TYPE = MatchQuestion
API_FORM = MatchForm
