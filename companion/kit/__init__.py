"""The print-and-play kit. All lengths are millimetres, from the middle of a piece, with y up."""
