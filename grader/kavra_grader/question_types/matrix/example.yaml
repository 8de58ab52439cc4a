type: matrix
prompt: Subtract from each of the rows $(1, 2, 6)$ and $(3, 6, 6)$ its own mean.
answer: [[-2, -1, 3], [-2, 1, 1]]
