"""What is kept on disk: tags, settings and matches, in one SQLite file and its second copy."""
