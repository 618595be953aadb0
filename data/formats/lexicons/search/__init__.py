"""The synonym files of search engines and chat tools."""
