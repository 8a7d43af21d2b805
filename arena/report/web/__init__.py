"""The page, style and script of reports and replays."""
