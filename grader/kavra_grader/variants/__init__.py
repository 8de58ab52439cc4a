"""Questions with `params`, of which each learner gets one variant."""
