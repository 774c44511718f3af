"""The one screen that everybody sees. It draws views and sends commands, and holds no rules."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
