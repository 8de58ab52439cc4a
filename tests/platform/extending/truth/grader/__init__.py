from .api_form import TruthForm
from .question import TruthQuestion

QUESTION_TYPE = TruthQuestion
API_FORM = TruthForm
