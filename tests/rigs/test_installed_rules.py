"""What the installer writes for sudo, read by the real sudo. A slip there locks the owner out."""

import shutil
import subprocess

from tests.hardware.stand_in_pi import StandInPi


def test_sudo_accepts_the_rule(tmp_path):
    pi = StandInPi(tmp_path)
    assert pi.setup("--build", "starter").returncode == 0
    (rule,) = (pi.root / "etc/sudoers.d").iterdir()
    # sudo skips a file with a dot in its name, and one that others can write.
    assert ("." in rule.name, rule.stat().st_mode & 0o777) == (False, 0o440)
    visudo = shutil.which("visudo") or "/usr/sbin/visudo"
    subprocess.run([visudo, "--check", "--strict", "--file", rule], check=True)
