"""The studio is a local page for drawing, playing and solving puzzles."""
