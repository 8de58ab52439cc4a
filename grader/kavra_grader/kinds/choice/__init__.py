from .question import ChoiceQuestion

KIND = ChoiceQuestion
