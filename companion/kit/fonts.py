"""The kit's typeface, which has the Latin, Greek and Cyrillic letters."""

from font_source_sans_pro import font_files_ttf
from reportlab.pdfbase.pdfmetrics import registerFont, registerFontFamily
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD = "SourceSansPro", "SourceSansProBold"

_FONTS = {name: TTFont(name, font_files_ttf[name]) for name in (REGULAR, BOLD)}
for _font in _FONTS.values():
    registerFont(_font)
registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)


def can_print(text: str) -> bool:
    return all(ord(letter) in _FONTS[BOLD].face.charToGlyph for letter in text)
