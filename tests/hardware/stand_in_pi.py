"""A folder that passes for a Pi, with commands that take notes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
HOTSPOT_CARD = "home/maya/.config/companion/hotspot.toml"
HOTSPOT_PROFILE = "etc/NetworkManager/system-connections/companion-hotspot.nmconnection"
NEEDS_ROOT = '[ -n "${AS_ROOT:-}" ] || { echo "${0##*/}: permission denied" >&2; exit 1; }'
# Each first adds its name and arguments to the log, and refuses what the real one would.
COMMANDS = {
    "sudo": '[ "$1" = --set-home ] || AS_ROOT=1 exec "$@"',
    # With no network, `update` only warns. Without --yes, `install` asks, and gets no answer.
    "apt-get": f"""{NEEDS_ROOT}
    [ "$1" != update ] || exit 0
    [ "$1 $2" = "install --yes" ] && [ ! -e "$COMPANION_ROOT/offline" ] || exit 100
    echo "$*" >>"$COMPANION_ROOT/var/packages" """,
    "fc-list": """grep -qw fontconfig "$COMPANION_ROOT/var/packages" || exit 127
    ! grep -qw fonts-droid-fallback "$COMPANION_ROOT/var/packages" || echo Droid Sans Fallback""",
    "udevadm": NEEDS_ROOT,
    "dpkg": 'cat "$COMPANION_ROOT/var/architecture"',
    # Without --append, the user would leave every other group.
    "usermod": f"""{NEEDS_ROOT}
    [ "$1 $2 $4" = "--append --groups maya" ] || exit 2
    case $3 in video | render | input | audio | gpio | spi | dialout | plugdev) ;; *) exit 6 ;; esac
    echo "$3" >>"$COMPANION_ROOT/var/groups" """,
    # A new group shows at once for a named user, but not in this login.
    "id": """case $* in
        -u) echo "${FAKE_UID:-1000}" ;;
        -un | -nG) echo maya ;;
        "-nG maya") cat "$COMPANION_ROOT/var/groups" ;;
        *) exit 1 ;;
    esac""",
    # 0 means on. A setting that does not take, as without root, is still reported as a success.
    "raspi-config": """case $* in
        "nonint do_spi 0")
            [ -z "${AS_ROOT:-}" ] || [ -e "$COMPANION_ROOT/stuck" ] ||
                touch "$COMPANION_ROOT/spi" ;;
        "nonint get_wifi_country") cat "$COMPANION_ROOT/var/country" ;;
        "nonint get_spi") [ -e "$COMPANION_ROOT/spi" ]; echo $? ;;
        "nonint do_serial_cons "[01] | "nonint do_serial_hw "[01] | "nonint do_blanking "[01]) ;;
        "nonint do_boot_behaviour B4") [ -e "$COMPANION_ROOT/usr/sbin/lightdm" ] ;;
        *) exit 127 ;;
    esac""",
    # With REAL_NMCLI, that writes the profile. Offline, it speaks to no NetworkManager.
    "nmcli": f"""case $* in
        --offline*) exec "${{REAL_NMCLI:-echo}}" "$@" ;;
        *"device status") exec cat "$COMPANION_ROOT/var/devices" ;;
    esac
    {NEEDS_ROOT}
    [ "$2" != up ] || echo "wifi:$3" >"$COMPANION_ROOT/var/devices" """,
    "systemctl": f"""case $1 in
        get-default) echo graphical.target; exit ;;
        is-enabled) [ -e "$COMPANION_ROOT/enabled" ]; exit ;;
        --user) [ -z "${{AS_ROOT:-}}" ] && [ -e "$HOME/.config/systemd/user/$3" ]; exit ;;
    esac
    {NEEDS_ROOT}
    [ "$1" != daemon-reload ] || exit 0
    [ "$3" != pcscd.socket ] || exec grep -qw pcscd "$COMPANION_ROOT/var/packages"
    unit=$COMPANION_ROOT/etc/systemd/system/$2
    [ -f "$unit" ] || exit 5
    case $1 in
        enable) ! grep -q ^WantedBy= "$unit" || touch "$COMPANION_ROOT/enabled" ;;
        disable) rm -f "$COMPANION_ROOT/enabled" ;;
        start | stop) ;;
        *) exit 1 ;;
    esac""",
}
# It installs nothing, but what is asked of the pins' drivers is asked of a real Python.
PYTHON = f"""[ "$1" != voice ] || [ ! -e "$COMPANION_ROOT/no-voices" ] || exit 2
case $2 in
    venv) mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; cp "$0" "$4/bin/companion" ;;
    *smartcard*) grep -qw python3-pyscard "$COMPANION_ROOT/var/packages" ;;
    *lgpio*) PYTHONPATH=$COMPANION_ROOT/usr/lib/python3 exec "{sys.executable}" -BS "$@" ;;
esac"""


class StandInPi:
    def __init__(
        self,
        folder,
        desktop=False,
        model="Raspberry Pi 5 Model B",
        release="trixie",
        architecture="arm64",
    ):
        self.root, self._log = folder / "root", folder / "log"
        self.home = self.root / "home/maya"
        self.checkout = self.home / "jungle & co"
        shutil.copytree(ROOT / "hardware", self.checkout / "hardware")
        for name in ("setup.sh", "pyproject.toml"):
            shutil.copy(ROOT / name, self.checkout)
        self.write("proc/device-tree/model", f"{model}\0")
        self.write("etc/os-release", f"VERSION_CODENAME={release}\n")
        self.write("boot/firmware/config.txt", "[pi5]\ndtoverlay=nospi10\n")
        self.write("var/architecture", architecture)
        self.write("var/country", "GB")
        self.write("var/devices", "ethernet:Wired connection 1\nwifi:\nwifi-p2p:\n")
        self.write("usr/lib/python3/lgpio.py", "def gpiochip_open(chip): ...")
        self.write("usr/lib/python3/spidev.py", "class SpiDev: ...")
        self._command("usr/bin/python3", PYTHON)
        for name, body in COMMANDS.items():
            self._command(f"bin/{name}", body)
        if desktop:
            self.write("usr/sbin/lightdm", "")

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def read(self, name):
        return (self.root / name).read_text()

    def setup(self, *arguments, typed="", **variables):
        """Runs `./setup.sh pi`. `commands` then holds what it called."""
        self._log.write_text("")
        path = f"{self.root / 'bin'}:{os.defpath}"
        variables |= {"PATH": path, "HOME": str(self.home), "COMPANION_ROOT": str(self.root)}
        command = [self.checkout / "setup.sh", "pi", *arguments]
        done = subprocess.run(
            command, env=variables, input=typed, capture_output=True, text=True, timeout=60
        )
        self.commands = self._log.read_text().splitlines()
        return done

    def files(self):
        paths = (
            path for path in self.root.rglob("*") if path.is_file() and path.parent.name != "var"
        )
        return {str(path.relative_to(self.root)): path.read_bytes() for path in paths}

    def _command(self, name, body):
        script = f'#!/bin/sh\necho "${{0##*/}} $*" >>"{self._log}"\n{body}\n'
        self.write(name, script).chmod(0o755)
