"""The learner's pages, and what they remember: drafts, hints and visits."""
