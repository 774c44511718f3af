"""What is kept on disk: tags, settings, matches and their actions, in one SQLite file."""
