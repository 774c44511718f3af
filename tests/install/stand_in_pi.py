"""A folder that passes for a Pi, with commands that only take notes."""

import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
# Each first adds its name and arguments to the log.
COMMANDS = {
    "sudo": '[ "$1" = --set-home ] || exec "$@"',
    "apt-get": '[ ! -e "$COMPANION_ROOT/offline" ]',
    "udevadm": "",
    "dpkg": "echo arm64",
    "usermod": 'echo "$3" >>"$COMPANION_ROOT/groups"',
    "id": """case $1 in
        -u) echo "${FAKE_UID:-1000}" ;; -un) echo maya ;; -nG) cat "$COMPANION_ROOT/groups" ;;
    esac""",
    "raspi-config": """case $2 in
        do_spi) [ -e "$COMPANION_ROOT/stuck" ] || touch "$COMPANION_ROOT/spi" ;;
        get_spi) [ -e "$COMPANION_ROOT/spi" ]; echo $? ;;
    esac""",
    "systemctl": """case $1 in
        get-default) echo graphical.target ;;
        enable) touch "$COMPANION_ROOT/enabled" ;;
        disable) rm "$COMPANION_ROOT/enabled" ;;
        is-enabled) [ -e "$COMPANION_ROOT/enabled" ] ;;
    esac""",
}
PYTHON = """if [ "$2" = venv ]; then
    mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; cp "$0" "$4/bin/companion"
fi"""


class StandInPi:
    def __init__(self, folder, desktop=False, model="Raspberry Pi 5 Model B", release="trixie"):
        self.root, self._log = folder / "root", folder / "log"
        self.home = self.root / "home/maya"
        self.checkout = self.home / "jungle & co"
        shutil.copytree(ROOT / "hardware", self.checkout / "hardware")
        for name in ("setup.sh", "pyproject.toml"):
            shutil.copy(ROOT / name, self.checkout)
        self.write("proc/device-tree/model", f"{model}\0")
        self.write("etc/os-release", f"VERSION_CODENAME={release}\n")
        self.write("boot/firmware/config.txt", "[pi5]\ndtoverlay=nospi10\n")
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

    def setup(self, *arguments, **variables):
        """Runs `./setup.sh pi`. `commands` then holds what it called."""
        self._log.write_text("")
        path = f"{self.root / 'bin'}:{os.defpath}"
        variables |= {"PATH": path, "HOME": str(self.home), "COMPANION_ROOT": str(self.root)}
        command = [self.checkout / "setup.sh", "pi", *arguments]
        done = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=60)
        self.commands = self._log.read_text().splitlines()
        return done

    def files(self):
        paths = (path for path in self.root.rglob("*") if path.is_file() and path.name != "groups")
        return {str(path.relative_to(self.root)): path.read_bytes() for path in paths}

    def _command(self, name, body):
        script = f'#!/bin/sh\necho "${{0##*/}} $*" >>"{self._log}"\n{body}\n'
        self.write(name, script).chmod(0o755)
