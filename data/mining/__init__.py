"""Draft a glossary from the abbreviations that documents define."""
