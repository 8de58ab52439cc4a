# yaml-language-server: $schema=<<schema>>
format: 1
id: <<id>>  # Part of the course's address. Keep it once the course is published.
title: <<title>>
summary: Say in a sentence or two what a learner will be able to do.
sections:
  - title: First steps
    level: beginner  # or intermediate, or advanced
    lessons:  # The `id` inside each lesson file, in the order in which they are taught.
      - <<lesson>>
