from .question import MatchQuestion

KIND = MatchQuestion
