import pytest

from tests.rigs.usb.desktop import play, x_server, xdotool


@pytest.mark.parametrize(
    ("screen", "options"), [("800x480", ()), ("800x480", ("--kiosk",)), ("720x1280", ("--kiosk",))]
)
def test_with_no_window_manager_the_window_fits_the_screen(screen, options, tmp_path):
    def geometry(person):
        person.sees("durian")
        return xdotool("getwindowgeometry", person.window)

    with x_server("us", screen):
        seen = play(geometry, "--data", tmp_path, *options)
    assert "Position: 0,0" in seen
    assert f"Geometry: {screen}" in seen
