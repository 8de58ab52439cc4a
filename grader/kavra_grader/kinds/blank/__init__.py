from .question import BlankQuestion

KIND = BlankQuestion
