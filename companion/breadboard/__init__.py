"""One reader on a simulated Pi, for programs that are not ours."""
