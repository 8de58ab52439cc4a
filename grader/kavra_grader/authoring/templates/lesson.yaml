# yaml-language-server: $schema=<<schema>>
format: 1
id: <<id>>
language: en  # Of plain strings. Any text can also be a map: {en: Rows, tr: Satırlar}
title: <<title>>
# draft: true  # Keeps the lesson from learners.
steps:
  # Text is Markdown, with maths between dollar signs. An image is ![what it shows](img/plot.png).
  - text: |
      A matrix of shape `(n, d)` has $n$ rows and $d$ columns. The mean of a row $x$ is

      $$
      \bar{x} = \frac{1}{d} \sum_{j=1}^{d} x_j
      $$

  # Progress hangs on a question's id: keep it once learners have answered.
  - id: <<prefix>>-q1
    type: choice  # Mark several options as right to get tick boxes.
    prompt: Which call gives one mean for each row of a matrix `x`?
    options:
      - text: "`x.mean(axis=1)`"
        correct: true
      - text: "`x.mean(axis=0)`"
        feedback: That runs down the rows, and gives one mean for each column.
      - text: "`x.mean()`"
        feedback: That is one mean of all the numbers.
    hints:
      - The axis that you name is the one that disappears.
    explanation: Axis 1 runs along a row, so each row shrinks to one number.

  - id: <<prefix>>-q2
    type: blank  # Four underscores make a blank. Write `code` for `text` to put them in a program.
    prompt: A matrix `x` has shape `(2, 3)`, and its first row is $(1, 2, 6)$.
    text: It has three ____, its first row has the mean ____, and `x.T` has shape ____.
    answers:  # One entry for each blank.
      - [columns, cols]
      - {number: 3}
      - {shape: [3, 2]}

  - id: <<prefix>>-q3
    type: match
    prompt: A matrix `x` has shape `(2, 3)`. Match each call to the shape of its result.
    pairs:  # Each is [left, right]. Learners get them shuffled.
      - ["`x.sum(axis=0)`", "(3,)"]
      - ["`x.sum(axis=1)`", "(2,)"]
      - ["`x.sum(axis=1, keepdims=True)`", "(2, 1)"]
    distractors: ["(1, 3)"]

  - id: <<prefix>>-q4
    type: order
    prompt: Put the steps that centre each row in order. One does not belong.
    lines:  # In the right order.
      - Add up each row
      - Divide each sum by the number of columns
      - Subtract the result from its row
    distractors:
      - Divide each sum by the number of rows

  - id: <<prefix>>-q5
    type: matrix
    prompt: Subtract from each of the rows $(1, 2, 6)$ and $(3, 6, 6)$ its own mean.
    answer: [[-2, -1, 3], [-2, 1, 1]]

  - id: <<prefix>>-q6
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
