"""The Inside view: each input, followed from the reader's field to the referee's rule."""
