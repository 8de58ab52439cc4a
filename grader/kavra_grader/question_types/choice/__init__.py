from .question import ChoiceQuestion

QUESTION_TYPE = ChoiceQuestion
