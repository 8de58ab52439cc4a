from .question import MatrixQuestion

KIND = MatrixQuestion
