"""A page as HTML, Markdown or terminal text, and the files that a report is written to."""
