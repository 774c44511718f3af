"""An owner's own pictures. The screen and the print kit both read them here."""

import warnings
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from math import ceil
from pathlib import Path
from xml.etree import ElementTree

from font_source_sans_pro import font_files_ttf
from PIL import Image, ImageOps, UnidentifiedImageError
from resvg_py import svg_to_bytes

from companion.core.errors import CompanionError

SIDE = 480  # 600 dpi at the size that they are printed.
MAX_PIXELS = 50_000_000
_STRIP = 64  # Rows of the shrunken picture.
_FONT = "Source Sans Pro"
_TOO_LARGE = f"it has more than {MAX_PIXELS // 1_000_000} million pixels"


@lru_cache(maxsize=16)
def load_picture(path: Path) -> Image.Image:
    """Upright, in RGBA, with SIDE pixels along its longer side. Raises CompanionError."""
    try:
        picture = _drawing(path) if path.suffix.casefold() == ".svg" else _photo(path)
        if not picture.getbbox():
            raise ValueError("nothing can be seen in it")
    except UnidentifiedImageError:
        cause = "whatever its name says, it is not a PNG or JPEG"
    except Image.DecompressionBombError:
        cause = _TOO_LARGE
    except (OSError, ValueError, SyntaxError, LookupError) as error:
        cause = getattr(error, "strerror", None) or str(error)
    else:
        return ImageOps.contain(picture, (SIDE, SIDE), Image.Resampling.LANCZOS)
    raise CompanionError(
        f"The picture {path} cannot be read: {cause}. Save it again as a PNG, JPEG or SVG file."
    )


def _photo(path: Path) -> Image.Image:
    with (
        warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
        Image.open(path, formats=("PNG", "JPEG", "WEBP", "GIF", "BMP")) as photo,
    ):
        photo.draft(None, (SIDE, SIDE))
        if photo.width * photo.height > MAX_PIXELS:
            raise ValueError(_TOO_LARGE)
        if max(photo.size) > SIDE * min(photo.size):
            raise ValueError("it is too thin to show")
        small = _shrunk(photo)
        small.info["exif"] = photo.getexif().tobytes()
        return ImageOps.exif_transpose(small)


def _shrunk(photo: Image.Image) -> Image.Image:
    """Strip by strip, as each step would otherwise make another copy of a large picture."""
    factor = max(1, max(photo.size) // (2 * SIDE))
    small = Image.new("RGBA", (ceil(photo.width / factor), ceil(photo.height / factor)))
    for top in range(0, photo.height, _STRIP * factor):
        strip = photo.crop((0, top, photo.width, min(photo.height, top + _STRIP * factor)))
        small.paste(_in_screen_colours(strip).reduce(factor), (0, top // factor))
    return small


def _in_screen_colours(photo: Image.Image) -> Image.Image:
    if photo.mode.startswith("I"):  # Pillow would clip 16-bit grey to white.
        photo = photo.point(lambda grey: grey / 256)
    elif (profile := photo.info.get("icc_profile")) and photo.mode in ("RGB", "CMYK"):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):  # With a bad profile, the plain colours are near.
            screen = ImageCms.createProfile("sRGB")
            photo = (
                ImageCms.profileToProfile(photo, BytesIO(profile), screen, outputMode="RGB")
                or photo
            )
    return photo.convert("RGBA")


def _drawing(path: Path) -> Image.Image:
    root = ElementTree.parse(path).getroot()
    for image in root.iterfind(".//{*}image"):
        link = image.get("href") or image.get("{http://www.w3.org/1999/xlink}href", "")
        if not link.startswith("data:") and not (path.parent / link).is_file():
            raise ValueError(f"it links to '{link[:80]}', which is not there")
    png = svg_to_bytes(
        ElementTree.tostring(root, encoding="unicode"),
        width=SIDE,
        height=SIDE,
        dpi=96,
        resources_dir=str(path.parent),
        # A Pi may have no font at all.
        font_files=[font_files_ttf[name] for name in ("SourceSansPro", "SourceSansProBold")],
        font_family=_FONT,
        serif_family=_FONT,
        sans_serif_family=_FONT,
    )
    return Image.open(BytesIO(png)).convert("RGBA")
