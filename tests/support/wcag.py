"""The tags of the axe rules that make up WCAG 2.2 AA."""

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
