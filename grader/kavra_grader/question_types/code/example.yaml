type: code
prompt: Print `x` with the mean of each row subtracted from that row.
starter: |
  import numpy as np

  x = np.array([[1.0, 2.0, 6.0], [3.0, 6.0, 6.0]])
solution: |
  import numpy as np

  x = np.array([[1.0, 2.0, 6.0], [3.0, 6.0, 6.0]])
  print(x - x.mean(axis=1, keepdims=True))
# Optional. `check` holds the solution to it.
expected: |
  [[-2. -1.  3.]
   [-2.  1.  1.]]
# Hidden runs give `x` these values instead, so that typing out the output fails.
vary:
  - x: rng.normal(size=(4, 6))
  - x: rng.normal(size=(5, 5))  # On a square, a lost axis gives wrong numbers and no error.
# The usual mistakes, such as a wrong axis, are recognised without help. Add your own here.
mistakes:
  - id: median-for-mean
    replace: ["x.mean(", "np.median(x, "]
    say: You subtract the middle value of each row. The mean is its sum over its length.
points: 2
