from .question import CodeQuestion

QUESTION_TYPE = CodeQuestion
