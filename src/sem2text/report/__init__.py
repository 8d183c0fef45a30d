"""The page that a run ends in. See docs/report.md."""
