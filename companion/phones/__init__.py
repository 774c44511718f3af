"""Browser seats. A phone shows one seat's view, and its taps join the input queue."""
