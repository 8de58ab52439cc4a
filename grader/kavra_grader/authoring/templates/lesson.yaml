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
<<questions>>