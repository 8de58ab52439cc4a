type: blank  # Four underscores make a blank. Write `code` for `text` to put them in a program.
prompt: A matrix `x` has shape `(2, 3)`, and its first row is $(1, 2, 6)$.
text: It has three ____, its first row has the mean ____, and `x.T` has shape ____.
answers:  # One entry for each blank.
  - [columns, cols]
  - {number: 3}
  - {shape: [3, 2]}
