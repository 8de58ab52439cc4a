from .question import MatchQuestion

QUESTION_TYPE = MatchQuestion
