from .api_form import MatrixForm
from .question import MatrixQuestion

QUESTION_TYPE = MatrixQuestion
API_FORM = MatrixForm
