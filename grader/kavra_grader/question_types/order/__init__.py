from .question import OrderQuestion

QUESTION_TYPE = OrderQuestion
