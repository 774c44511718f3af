"""Translation. Every word that reaches the screen passes through `_` or `ngettext`."""

import gettext
from pathlib import Path

_catalogue = gettext.translation("companion", Path(__file__).parents[1] / "locale", fallback=True)

_ = _catalogue.gettext
ngettext = _catalogue.ngettext
