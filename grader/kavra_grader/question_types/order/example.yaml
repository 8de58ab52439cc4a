type: order
prompt: Put the steps that centre each row in order. One does not belong.
lines:  # In the right order.
  - Add up each row
  - Divide each sum by the number of columns
  - Subtract the result from its row
distractors:
  - Divide each sum by the number of rows
