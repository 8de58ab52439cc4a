"""Sitting an exam, and watching over one."""
