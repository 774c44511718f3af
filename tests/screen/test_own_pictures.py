"""Pictures as phones, print shops and drawing programs save them."""

from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from companion.core.errors import CompanionError
from companion.files.pictures import load_picture
from companion.games.monkeyland.own_set import load_fruits
from companion.screen.paint.pictures import picture

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def saved(image, kind, **how):
    image.save(file := BytesIO(), kind, **how)
    return file.getvalue()


def svg(body, size='viewBox="0 0 10 10"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {size}>{body}</svg>".encode()


PNG = saved(Image.new("RGB", (8, 8), "red"), "png")
SQUARE = '<rect id="a" width="100%" height="100%" fill="red"/>'
BITMAP = '<image width="10" height="10" xlink:href="{}"/>'
SOUND = {
    "cmyk.jpg": (saved(Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "jpeg"), RED),
    "deep-grey.png": (saved(Image.new("I;16", (8, 8), 0x8000), "png"), (128, 128, 128, 255)),
    "bad-profile.jpg": (saved(Image.new("RGB", (8, 8), "red"), "jpeg", icc_profile=b"?"), RED),
    "use.svg": (svg(f'<defs>{SQUARE}</defs><use xlink:href="#a"/>'), RED),
    "millimetres.svg": (svg(SQUARE, 'width="30mm" height="20mm"'), RED),
    "utf-16.svg": (svg(SQUARE).decode().encode("utf-16"), RED),
    "bitmap.svg": (svg(BITMAP.format(f"data:image/png;base64,{b64encode(PNG).decode()}")), RED),
    "linked.svg": (svg(BITMAP.format("beside.png")), RED),
    "text.svg": (
        svg(
            '<text x="5" y="15" font-size="30" font-family="Nil"'
            ' text-anchor="middle" fill="red">I</text>'
        ),
        RED,
    ),
}
BROKEN = {
    "half.png": (PNG[:-25], "truncated"),
    "words.jpg": (b"not a picture", "not a PNG or JPEG"),
    "open.svg": (b"<svg><g>", "line 1"),
    "empty.svg": (svg(""), "nothing can be seen"),
    "lost.svg": (svg(SQUARE + BITMAP.format("gone.png")), "links to 'gone.png'"),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_picture_has_its_true_colours(tmp_path, name):
    data, colour = SOUND[name]
    (tmp_path / "beside.png").write_bytes(PNG)
    (tmp_path / name).write_bytes(data)
    shown = picture(tmp_path / name, (60, 60), 1)
    assert tuple(shown.get_at(shown.get_rect().center)) == pytest.approx(colour, abs=5)


def test_a_phones_photo_is_turned_upright(tmp_path):
    photo, exif = Image.new("RGB", (80, 40), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 40, 40))
    exif[0x0112] = 6
    photo.save(tmp_path / "photo.jpg", exif=exif)
    upright = load_picture(tmp_path / "photo.jpg")
    assert upright.size == (240, 480)
    assert upright.getpixel((120, 20)) == pytest.approx(RED, abs=5)
    assert upright.getpixel((120, 460)) == pytest.approx(BLUE, abs=5)


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_picture_is_named_with_its_cause(tmp_path, name):
    data, cause = BROKEN[name]
    (tmp_path / name).write_bytes(data)
    (tmp_path / "fruits.csv").write_text(f"fruit,picture\nfig,{name}")
    with pytest.raises(CompanionError, match=f"fruits.csv:2: .*{name} cannot be read: .*{cause}"):
        load_fruits(tmp_path / "fruits.csv")


def test_a_large_picture_is_shrunk_with_no_seams(tmp_path):
    Image.linear_gradient("L").resize((2001, 2003)).save(tmp_path / "large.png")
    picture = load_picture(tmp_path / "large.png")
    column = [picture.getpixel((picture.width - 1, y)) for y in range(picture.height)]
    assert {alpha for *_colour, alpha in column} == {255}
    assert (column == sorted(column), column[0][0], column[-1][0]) == (True, 0, 255)
