from .question import CodeQuestion

KIND = CodeQuestion
