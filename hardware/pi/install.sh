#!/usr/bin/env bash
# `./setup.sh pi`: makes a Raspberry Pi start Jungle Companion at boot.
set -euo pipefail

templates=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=${templates%/hardware/pi}
# Tests put a stand-in for / here.
root=${COMPANION_ROOT:-}

PACKAGES=(
    python3-venv python3-lgpio python3-rpi-lgpio python3-spidev espeak-ng
    libdrm2 libgbm1 libegl1 libgles2 libgl1-mesa-dri
    fontconfig fonts-dejavu-core fonts-noto-core fonts-droid-fallback fonts-nanum
)
NEEDED_GROUPS=(video render input audio gpio spi dialout)

usage() {
    cat <<'USAGE'
Usage: ./setup.sh pi [--build usb|starter|full|hub] [--hotspot] [--dry-run]
       ./setup.sh pi --stop | --start | --no-hotspot | --uninstall

  --build NAME   the wiring that you built; needed the first time
  --hotspot      give the Pi a Wi-Fi network of its own, for phones
  --no-hotspot   take that network away again
  --dry-run      say what would be done, and do nothing
  --stop         close the game until the next boot, to free the pins for `companion doctor`
  --start        open it again
  --uninstall    no longer start at boot; your tags, matches and table file are kept
USAGE
}

fail() {
    echo "setup.sh pi: $*" >&2
    exit 2
}

run() {
    echo "+ $*"
    $dry_run || "$@" || fail "that command failed. Put it right, and run this again."
}

as_root() {
    if [[ $(id -u) == 0 ]]; then run "$@"; else run sudo "$@"; fi
}

# place RUNNER MODE TEMPLATE TARGET
place() {
    local text
    text=$(<"$templates/$3")
    text=${text//@USER@/"$user"}
    printf '%s\n' "${text//@CHECKOUT@/"$checkout"}" >"$scratch/$3"
    "$1" install -D -m "$2" "$scratch/$3" "$4"
}

check_machine() {
    local model release
    model=$(tr -d '\0' 2>/dev/null <"$root/proc/device-tree/model") || model=
    [[ $model == "Raspberry Pi"* ]] ||
        fail "this computer is not a Raspberry Pi. To play on it, run ./setup.sh by itself."
    [[ $model =~ ^Raspberry\ Pi\ (Compute\ Module\ )?([345]|Zero\ 2) ]] ||
        fail "this is a $model. A Pi 3, 4, 5 or Zero 2 is needed."
    release=$(sed -n 's/^VERSION_CODENAME=//p' "$root/etc/os-release")
    if [[ ! $release =~ ^(bookworm|trixie)$ ]] || ! command -v raspi-config >/dev/null; then
        fail "Raspberry Pi OS Bookworm or Trixie is needed, and this is ${release:-something else}."
    fi
    [[ $checkout != *[\"\\%\$]* ]] ||
        fail "systemd cannot start a program in $checkout. Use a folder without \" \\ % or \$."
}

install_program() {
    # Not uname: the 32-bit system runs a 64-bit kernel on a Pi 4 or 5.
    [[ $(dpkg --print-architecture) == arm64 ]] ||
        fail "this system is 32-bit, and PyPI has no 32-bit pygame-ce or Pillow for a Pi." \
            "Write Raspberry Pi OS (64-bit) to the card with Raspberry Pi Imager. This Pi can run it."
    as_root apt-get update
    as_root apt-get install --yes "${PACKAGES[@]}"
    # lgpio and spidev come from apt: pip may offer an empty lgpio, or want a compiler.
    run "$root/usr/bin/python3" -m venv --system-site-packages "$checkout/.venv"
    run "$checkout/setup.sh" install
}

# The game can do without it, so a failure stops nothing.
install_voice() {
    echo "+ $checkout/setup.sh install voice"
    $dry_run || "$checkout/setup.sh" install voice ||
        echo "espeak-ng speaks for now. For the natural voice, see Settings, Sound." >&2
}

install_table_file() {
    [[ -n $build ]] || return 0
    if [[ -f $table && $(cat "$config/build" 2>/dev/null) == "$build" ]]; then
        echo "Keeping $table, with any changes that you made."
        return
    fi
    run install -D -m 644 --backup=numbered "$checkout/hardware/$build/table.toml" "$table"
    $dry_run || echo "$build" >"$config/build"
}

# Whether the table file, or on a dry run the one that would be installed, has such a line.
table_has() {
    local file=$table
    if $dry_run && [[ -n $build ]]; then file=$checkout/hardware/$build/table.toml; fi
    grep -Eiq "^[^#]*($1)" "$file"
}

open_the_pins() {
    if table_has 'wiring *= *.spi'; then
        as_root raspi-config nonint do_spi 0
        if table_has '= *1[45]\b'; then
            as_root raspi-config nonint do_serial_cons 1
            as_root raspi-config nonint do_serial_hw 1
        fi
        if table_has 'second_bus *= *\[ *[^] ]' && ! grep -q '^dtoverlay=spi1' "$boot_config"; then
            # shellcheck disable=SC2016 # sed's own $, for the last line
            as_root sed -i '$a [all]\ndtoverlay=spi1-1cs' "$boot_config"
        fi
    fi
    for group in "${NEEDED_GROUPS[@]}"; do as_root usermod --append --groups "$group" "$user"; done
    place as_root 644 hub.rules "$udev_rule"
    as_root udevadm control --reload
}

has_usb_readers() {
    table_has 'wiring *= *.(keyboard|pcsc)'
}

# For both kinds, as Connect a reader may change one for the other.
admit_usb_readers() {
    has_usb_readers || return 0
    # pyscard comes from apt: pip would want a compiler.
    as_root apt-get install --yes pcscd python3-pyscard
    place as_root 644 companion-nfc.conf "$nfc_rule"
    place as_root 644 50-companion-pcsc.rules "$polkit_rule"
    as_root usermod --append --groups plugdev "$user"
    as_root systemctl enable --now pcscd.socket
}

start_at_boot() {
    remove_start_at_boot # The Pi may have changed between Lite and desktop.
    place as_root 440 shut-down.sudoers "$sudo_rule"
    as_root raspi-config nonint do_blanking 1
    if $desktop; then
        place run 644 desktop.service "$user_unit"
        place run 644 autostart.desktop "$autostart"
        as_root raspi-config nonint do_boot_behaviour B4
    else
        place as_root 644 lite.service "$system_unit"
        as_root systemctl daemon-reload
        as_root systemctl enable companion.service
    fi
}

remove_start_at_boot() {
    if [[ -f $system_unit ]]; then
        as_root systemctl disable companion.service
        as_root rm "$system_unit"
    fi
    if [[ -f $user_unit || -f $autostart ]]; then run rm -f "$user_unit" "$autostart"; fi
}

control() {
    if [[ -f $system_unit ]]; then
        as_root systemctl "$1" companion.service
    elif [[ -f $user_unit ]]; then
        run systemctl --user "$1" companion.service
    else
        fail "the game is not set up to start at boot. Run ./setup.sh pi --build NAME first."
    fi
}

expect() {
    local what=$1
    shift
    "$@" >/dev/null || fail "the check that $what failed. Run this again, and read its messages."
    echo "Checked: $what."
}

check_work() {
    local python=$checkout/.venv/bin/python group
    expect "the program loads" "$python" -c 'import companion.cli, pygame'
    # An empty lgpio imports without complaint, so ask for something in it.
    LG_WD=$scratch "$python" -c 'from lgpio import gpiochip_open; from spidev import SpiDev' ||
        fail "lgpio or spidev is missing or empty. A copy from pip may hide the one from apt:" \
            "run '.venv/bin/pip uninstall lgpio spidev', and then this again."
    echo "Checked: the pins' drivers load."
    expect "there are fonts for names in other scripts" test -n "$(fc-list :lang=ja)"
    expect "the table file is sound" "$python" -c \
        'from companion.devices.table_file import find_table_file; find_table_file(None)'
    if table_has 'wiring *= *.spi'; then
        expect "SPI is on" test "$(raspi-config nonint get_spi)" = 0
    fi
    if has_usb_readers; then
        expect "pyscard loads" "$python" -c 'import smartcard.scard'
    fi
    for group in "${NEEDED_GROUPS[@]}"; do
        expect "$user is in the group $group" grep -qw "$group" <<<"$(id -nG "$user")"
    done
    if $desktop; then
        expect "the game starts at boot" test -s "$autostart" -a -s "$user_unit"
    else
        expect "the game starts at boot" systemctl is-enabled companion.service
    fi
}

arguments=("$@")
build='' dry_run=false hotspot=false task=install
while (($#)); do
    case $1 in
    --build)
        build=${2:-none}
        shift || true
        ;;
    --build=*) build=${1#*=} ;;
    --dry-run) dry_run=true ;;
    --hotspot) hotspot=true ;;
    --stop | --start | --no-hotspot | --uninstall) task=${1#--} ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && fail "there is no option '$1'." ;;
    esac
    shift || true
done
build=${build,,}
[[ $build =~ ^(usb|starter|full|hub|)$ ]] ||
    fail "there is no build '$build'. Choose usb, starter, full or hub."
check_machine
if [[ $(id -u) == 0 && ${SUDO_USER:-root} != root ]]; then
    # Started with sudo. The files must still belong to whoever plays.
    exec sudo --set-home --user "$SUDO_USER" "$templates/install.sh" "${arguments[@]}"
fi

user=$(id -un)
config=$HOME/.config/companion
table=$config/table.toml
boot_config=$root/boot/firmware/config.txt
system_unit=$root/etc/systemd/system/companion.service
udev_rule=$root/etc/udev/rules.d/70-companion-hub.rules
sudo_rule=$root/etc/sudoers.d/companion-shut-down
nfc_rule=$root/etc/modprobe.d/companion-nfc.conf
polkit_rule=$root/etc/polkit-1/rules.d/50-companion-pcsc.rules
user_unit=$HOME/.config/systemd/user/companion.service
autostart=$HOME/.config/autostart/companion.desktop
desktop=false
if [[ -e $root/usr/sbin/lightdm && $(systemctl get-default) == graphical.target ]]; then desktop=true; fi
# The service will know nothing of this shell's settings.
unset XDG_CONFIG_HOME
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
# shellcheck source=hardware/pi/hotspot.sh
source "$templates/hotspot.sh"
# A Pi that is installed already may have no internet to do it again.
if $hotspot && [[ $task == install && -z $build && -f $table ]]; then task=hotspot; fi

case $task in
hotspot)
    start_hotspot
    ;;
no-hotspot)
    stop_hotspot
    ;;
stop | start)
    control "$task"
    ;;
uninstall)
    if [[ -f $system_unit || -f $user_unit ]]; then control stop; fi
    remove_start_at_boot
    as_root rm -f "$udev_rule" "$sudo_rule" "$nfc_rule" "$polkit_rule"
    echo "The game no longer starts at boot. Your tags, matches and table file are kept."
    stop_hotspot
    ;;
install)
    [[ -n $build || -f $table ]] || fail "say which wiring you built: --build usb, starter, full or hub."
    install_program
    install_voice
    install_table_file
    open_the_pins
    admit_usb_readers
    start_at_boot
    if $dry_run; then
        echo "That was a dry run. Nothing has changed."
    else
        check_work
        echo "Ready. Run 'sudo reboot', and the screen will lead you on."
    fi
    if $hotspot; then start_hotspot; fi
    ;;
esac
