from .api_form import OrderForm
from .question import OrderQuestion

QUESTION_TYPE = OrderQuestion
API_FORM = OrderForm
