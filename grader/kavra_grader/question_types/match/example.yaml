type: match
prompt: A matrix `x` has shape `(2, 3)`. Match each call to the shape of its result.
pairs:  # Each is [left, right]. Learners get them shuffled.
  - ["`x.sum(axis=0)`", "(3,)"]
  - ["`x.sum(axis=1)`", "(2,)"]
  - ["`x.sum(axis=1, keepdims=True)`", "(2, 1)"]
distractors: ["(1, 3)"]
