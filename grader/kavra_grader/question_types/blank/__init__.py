from .question import BlankQuestion

QUESTION_TYPE = BlankQuestion
