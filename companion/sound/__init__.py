"""Sound effects, made from sine waves as they are needed, and the system's voice."""
