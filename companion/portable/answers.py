"""The answer to one poll is a string: a tag's UID in upper-case hex, or one of these words."""

EMPTY = "empty"
GARBLED = "garbled"
SEVERAL = "several"
FAULT = "fault"
