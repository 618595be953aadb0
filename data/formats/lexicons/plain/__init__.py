"""Tables and lists that people lay out as they like: CSV, Markdown, JSON and YAML."""
