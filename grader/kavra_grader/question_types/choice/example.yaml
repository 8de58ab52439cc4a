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
