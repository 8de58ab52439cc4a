from .question import OrderQuestion

KIND = OrderQuestion
