"""Settings, errors and helpers that know no app."""
