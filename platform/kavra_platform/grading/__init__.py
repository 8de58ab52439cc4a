"""The queue of programs, and the slots that grade them."""
