"""One module for each thing that the screen can show."""
