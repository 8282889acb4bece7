"""Results to HTML, SVG, text, Markdown and CSV. No figure is worked out here."""
