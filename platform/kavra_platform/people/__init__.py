"""Site admins' management of accounts and rights, and each person's personal data."""
