"""The learner's pages, and the drafts, hint uses and visits that they store."""
