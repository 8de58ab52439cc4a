"""Dashboards that show a class's staff how their learners are doing."""
