format: 1
id: first-python
title: First steps in Python
steps:
  - id: letter-grade
    type: code
    prompt: Write `letter(score)`. It returns "A" for 90 or more, "B" for 80 or more, "C" for 70 or more, and otherwise "F".
    starter: |
      def letter(score):
          ...
    solution: |
      def letter(score):
          for least, grade in [(90, "A"), (80, "B"), (70, "C")]:
              if score >= least:
                  return grade
          return "F"
    tests:
      - {name: A high score, call: letter(95)}
      - {name: A middling score, call: letter(74)}
      - {name: A low score, call: letter(31)}
      - {name: Every score, hidden: true, setup: 'scores = rng.permutation(101).tolist()', call: '[letter(s) for s in scores]'}
  - id: digit-sum
    type: code
    prompt: Write `digit_sum(n)`, which returns the sum of the digits of a whole number that is 0 or more.
    starter: |
      def digit_sum(n):
          ...
    solution: |
      def digit_sum(n):
          return sum(int(digit) for digit in str(n))
    tests:
      - {name: Three digits, call: digit_sum(472)}
      - {name: One digit, call: digit_sum(8)}
      - {name: Other numbers, hidden: true, setup: 'ns = [0, 10, 1005] + rng.integers(0, 10**6, 5).tolist()', call: '[digit_sum(n) for n in ns]'}
  - id: count-vowels
    type: code
    prompt: Write `count_vowels(text)`, which returns how many letters of `text` are a, e, i, o or u, small or capital.
    starter: |
      def count_vowels(text):
          ...
    solution: |
      def count_vowels(text):
          return sum(letter in "aeiou" for letter in text.lower())
    tests:
      - {name: A word, call: count_vowels("education")}
      - {name: No vowels, call: count_vowels("rhythm")}
      - {name: Mixed case, hidden: true, setup: 'text = "A" + "".join(rng.choice(list("aeiouAEIOUbcdKLM "), 30))', call: count_vowels(text)}
  - id: second-largest
    type: code
    prompt: Write `second_largest(numbers)`, which returns the second largest different value of a list. There are at least two different values. Leave the list unchanged.
    starter: |
      def second_largest(numbers):
          ...
    solution: |
      def second_largest(numbers):
          return sorted(set(numbers))[-2]
    tests:
      - {name: Four numbers, setup: 'numbers = [4, 9, 2, 7]', call: second_largest(numbers), unchanged: [numbers]}
      - {name: The largest comes last, call: 'second_largest([1, 5, 8])'}
      - {name: Repeats, hidden: true, setup: 'numbers = rng.integers(1, 50, 6).tolist() + [60, 60]', call: second_largest(numbers)}
      - {name: Negative numbers, hidden: true, setup: 'numbers = (rng.permutation(30)[:6] - 40).tolist()', call: second_largest(numbers)}
  - id: word-counts
    type: code
    prompt: Write `word_counts(text)`, which returns a dictionary from each word, in small letters, to how often it occurs. Words are separated by one or more spaces.
    starter: |
      def word_counts(text):
          ...
    solution: |
      def word_counts(text):
          counts = {}
          for word in text.lower().split():
              counts[word] = counts.get(word, 0) + 1
          return counts
    tests:
      - {name: A repeated word, call: word_counts("to be or not to be")}
      - {name: Capitals, call: word_counts("The cat saw the dog")}
      - {name: Extra spaces, hidden: true, setup: 'text = "  ".join(rng.choice(["tea", "Tea", "milk", "jam"], 8))', call: word_counts(text)}
  - id: is-prime
    type: code
    prompt: Write `is_prime(n)`, which returns `True` if the whole number `n` is prime, and otherwise `False`. `n` is 0 or more.
    starter: |
      def is_prime(n):
          ...
    solution: |
      def is_prime(n):
          return n > 1 and all(n % d for d in range(2, int(n ** 0.5) + 1))
    tests:
      - {name: A prime, call: is_prime(13)}
      - {name: An even number, call: is_prime(12)}
      - {name: An odd number, call: is_prime(15)}
      - {name: Small numbers, hidden: true, setup: 'ns = rng.permutation(60).tolist()', call: '[is_prime(n) for n in ns]'}
  - id: median
    type: code
    prompt: Write `median(numbers)` for a list of at least one number. With an even count, return the mean of the two middle values. Leave the list unchanged.
    starter: |
      def median(numbers):
          ...
    solution: |
      def median(numbers):
          ordered = sorted(numbers)
          middle = len(ordered) // 2
          return (ordered[middle] + ordered[-middle - 1]) / 2
    tests:
      - {name: An odd count, setup: 'numbers = [7, 1, 4]', call: median(numbers), unchanged: [numbers]}
      - {name: An even count, call: 'median([8, 2, 5, 10])'}
      - {name: Other lists, hidden: true, setup: 'lists = [rng.integers(-50, 50, n).tolist() for n in (1, 2, 7, 10)]', call: '[median(xs) for xs in lists]'}
  - id: run-lengths
    type: code
    prompt: Write `compress(text)`, which replaces each run of equal letters by the letter and the run's length. "aaabcc" becomes "a3b1c2", and "" stays "".
    starter: |
      def compress(text):
          ...
    solution: |
      from itertools import groupby

      def compress(text):
          return "".join(f"{letter}{len(list(run))}" for letter, run in groupby(text))
    tests:
      - {name: Three runs, call: compress("aaabcc")}
      - {name: One letter, call: compress("z")}
      - {name: Letters that come back, hidden: true, setup: 'text = "aba" + "".join(rng.choice(list("abc"), 15))', call: compress(text)}
      - {name: No text, hidden: true, call: compress("")}
