"""Opening users' files, and writing files and folders so that nothing is lost."""
