from .question import MatrixQuestion

QUESTION_TYPE = MatrixQuestion
