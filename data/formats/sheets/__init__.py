"""Plain tables and workbooks, and the judgment of which column is what."""
