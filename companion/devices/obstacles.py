"""What keeps a USB reader from working, and the cure."""

from companion.core.installing import extra_command, shipped
from companion.core.words import _
from companion.sensing.signals import Obstacle


def trouble_and_cure(obstacle: Obstacle) -> tuple[str, str]:
    return {
        Obstacle.UNPLUGGED: (
            _("The USB reader is not found."),
            _("Plug it in, in the same socket as before. Or choose Connect a reader again."),
        ),
        Obstacle.NO_LIBRARY: (
            _("This kind of reader needs an add-on."),
            _("Run: {command}").format(command=extra_command("pcsc")),
        ),
        Obstacle.NO_SERVICE: (
            _("The smart card service is not running."),
            _("Plug the reader in. On Linux, run: {command}").format(
                command="sudo apt install pcscd && sudo systemctl enable --now pcscd.socket"
            ),
        ),
        Obstacle.KERNEL_DRIVER: (
            _("The kernel's driver pn533_usb has taken the reader."),
            _("Copy {file} to {folder}, and restart the computer.").format(
                file=shipped("hardware/pi/companion-nfc.conf"), folder="/etc/modprobe.d/"
            ),
        ),
        Obstacle.POLKIT: (
            _("polkit does not let this user talk to pcscd."),
            _("Copy {file} to {folder}, and restart the computer.").format(
                file=shipped("hardware/pi/50-companion-pcsc.rules"), folder="/etc/polkit-1/rules.d/"
            ),
        ),
        Obstacle.NO_PERMISSION: (
            _("This user may not read the USB reader."),
            _("Run this, and log in again: {command}").format(command="sudo adduser $USER input"),
        ),
        Obstacle.BUSY: (
            _("Another program is using the USB reader."),
            _("Close that program."),
        ),
    }[obstacle]
