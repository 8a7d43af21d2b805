"""Results and replays as text, tables, plots and pages."""
