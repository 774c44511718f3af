"""The one screen that everybody sees. It draws views and sends commands, and holds no rules."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from companion.screen.frame import Control, Drag, Frame, Go, Open, Reaction, Scene
from companion.screen.paint.box import Box
from companion.screen.paint.canvas import LEFT, RIGHT, ROUND, Canvas
from companion.screen.paint.lettering import Text
from companion.screen.preferences import Machine

# What nearly every scene, widget and board needs: to draw, and to answer input.
__all__ = ["LEFT", "RIGHT", "ROUND", "Box", "Canvas", "Frame", "Machine", "Scene", "Text"]
__all__ += ["Control", "Drag", "Go", "Open", "Reaction"]
