type: written
prompt: Why does attention divide its scores by $\sqrt{d}$?
rubric:
  - {id: variance, text: Says that the variance of a dot product grows with $d$., points: 2}
  - {id: softmax, text: Says that large scores leave the softmax almost no gradient., points: 1}
