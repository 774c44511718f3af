#!/usr/bin/env bash
# Installs Jungle Companion into .venv beside this file. Only `rigs`, `bench hub`, `install pcsc`
# and `pi` need root.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
venv=$here/.venv
# The file of exact versions to install. Players' installs have none.
lock=
# pyscard has wheels only for Windows and macOS.
from_source=spidev
[[ $OSTYPE != linux* ]] || from_source+=,pyscard

usage() {
    cat <<'USAGE'
Usage: ./setup.sh [COMMAND]

  (none)         install, then play; with no display, tell the demo as text
  install [EXTRA]  only install; also `voice` for a natural voice, `plots` for charts,
                 or `pcsc` for PC/SC readers
  test [ARGS]    install, then run pytest; --slow adds the slow tests, as CI does
  coverage       run the tests, and report how much of companion/ they reach
  rigs [ARGS]    test on the real Pi libraries and an emulated Pico; needs Debian and sudo
  lint           install, then run ruff, mypy, shellcheck and the import contracts
  bench [NAMES]  install, then run the benchmarks; `hub` needs what `rigs` needs
  lock           renew the package versions in .ci/ that tests and lint use; needs uv
  pictures       install, then redraw the README's pictures from docs/examples
  hardware       install, then redraw the wiring diagrams, pin tables and parts
  pi [OPTIONS]   make a Raspberry Pi start the game at boot; see ./setup.sh pi --help
USAGE
}

fail() {
    echo "setup.sh: $*" >&2
    exit 2
}

find_python() {
    local python
    for python in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    fail "Python 3.11 or newer is needed. Install it, or name it with PYTHON=/path/to/python."
}

pip_install() {
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --only-binary :all: \
        --no-binary "$from_source" ${lock:+--constraint "$lock"} "$@"
}

make_venv() {
    local python
    "$venv/bin/python" -m pip --version >/dev/null 2>&1 && return
    python=$(find_python)
    "$python" -m venv --clear "$venv" ||
        fail "could not make $venv. On Debian or Ubuntu: sudo apt install python3-venv"
}

# What a stamp holds while its installation is current.
recipe() {
    # Even an editable install takes a copy of the pytest plugin, and compiles the catalogues.
    local files=("$here"/{pyproject.toml,setup.sh} "$here"/companion/{pytest_plugin.py,locale/*.po})
    files+=(${lock:+"$lock"})
    echo "$here $(cat "${files[@]}" | cksum)"
}

# install [EXTRA]. Does nothing, and needs no network, if that is already installed and current.
install() {
    local extra=${1:-}
    local stamp=$venv/installed-${extra:-base}
    make_venv
    [[ -f $stamp && $(<"$stamp") == "$(recipe)" ]] && return
    echo "Installing into $venv ..." >&2
    pip_install --editable "$here${extra:+[$extra]}"
    # Their own dependencies need a compiler and a Pi. The chip model stands in for those.
    pip_install --no-deps mfrc522==0.0.7
    [[ $extra != test ]] || pip_install --no-deps pi-rc522==2.3.0
    # Kept apart, as they would hide the standard library's own types.
    [[ $extra != lint ]] ||
        pip_install --upgrade --target "$venv/pico-stubs" 'micropython-rp2-stubs==1.29.*'
    recipe >"$stamp"
}

install_locked() {
    lock=$here/.ci/lock.txt
    install "$1"
}

apt_install() {
    command -v apt-get >/dev/null || fail "this needs Debian or Ubuntu."
    [[ $(dpkg-query -Wf '${db:Status-Status}\n' "$@" 2>&1 | sort -u) == installed ]] && return
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq --yes -o DPkg::Lock::Timeout=600)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install --no-install-recommends "$@"
}

# As on a Pi: the system's libraries come first, and then the product, from a wheel of this tree.
install_rigs() {
    venv=$here/.venv-rigs
    lock=$here/.ci/rigs-lock.txt
    local stamp=$venv/installed packages
    mapfile -t packages < <(sort -u "$here"/tests/rigs/*.packages)
    apt_install "${packages[@]}"
    make_venv
    if [[ ! -f $stamp || $(<"$stamp") != "$(recipe)" ]]; then
        echo "Installing into $venv ..." >&2
        pip_install gpiozero lgpio rpi-lgpio spidev ||
            fail "if lgpio was not found, remove $venv and set PYTHON to Python 3.11 or 3.12."
        pip_install --no-deps mfrc522==0.0.7 pi-rc522==2.3.0
        pip_install --requirement "$here/.ci/rigs.txt" "$here"
        recipe >"$stamp"
    fi
    pip_install --no-build-isolation --no-deps --force-reinstall "$here"
    "$here/tests/rigs/pico/build-image.sh" "$here/.tools/pico"
}

# write_lock FILE INPUT ...: the newest versions that fit, for every system and Python from 3.11.
write_lock() {
    uv pip compile --quiet --universal --python-version 3.11 --upgrade --no-annotate \
        --custom-compile-command "./setup.sh lock" --output-file "$@"
}

command=${1:-start}
shift || true
case $command in
start)
    install
    if "$venv/bin/python" -c 'from companion.screen.app import has_display as h; exit(not h())'; then
        exec "$venv/bin/companion" play
    fi
    exec "$venv/bin/companion" demo
    ;;
install)
    if [[ ${1:-} == pcsc && $OSTYPE == linux* ]] && command -v apt-get >/dev/null; then
        apt_install pcscd gcc libc6-dev libpcsclite-dev pkg-config python3-dev swig
    fi
    install "${1:-}"
    [[ ${1:-} != voice ]] || "$venv/bin/companion" voice
    echo "Start it with $venv/bin/companion"
    ;;
test)
    install_locked test
    cd "$here"
    exec "$venv/bin/python" -m pytest --numprocesses auto --maxprocesses 4 "$@"
    ;;
coverage)
    install_locked test
    cd "$here"
    export PATH=$venv/bin:$PATH
    coverage erase
    status=0
    coverage run -m pytest --slow --numprocesses auto --maxprocesses 4 "$@" || status=$?
    coverage combine --quiet
    coverage html
    coverage report
    exit $status
    ;;
rigs)
    install_rigs
    cd "$here"
    exec "$venv/bin/python" -m pytest --override-ini testpaths=tests/rigs "$@"
    ;;
lint)
    install_locked lint
    cd "$here"
    export PATH=$venv/bin:$PATH
    ruff check .
    ruff format --check .
    mypy
    mypy --config-file firmware/mypy.ini
    shellcheck setup.sh .ci/run hardware/pi/*.sh
    shellcheck --exclude SC2016 tests/rigs/pico/build-image.sh
    lint-imports
    ;;
bench)
    cd "$here"
    hub=() whisper=() others=() write='' status=0
    for name; do
        case $name in
        --write) write=$name ;;
        hub | hub=*) hub+=("$name") ;;
        whisper | whisper=*) whisper+=("$name") ;;
        *) others+=("$name") ;;
        esac
    done
    if ((${#others[@]} || !(${#hub[@]} + ${#whisper[@]}))); then
        install_locked test
        "$venv/bin/python" -m tests.bench ${write:+"$write"} ${others[@]+"${others[@]}"} || status=$?
    fi
    # Its recogniser is large, and nothing else needs it.
    if ((${#whisper[@]})); then
        venv=$here/.tools/whisper
        install_locked test
        pip_install torch==2.13.0 transformers jiwer
        "$venv/bin/python" -m tests.bench ${write:+"$write"} "${whisper[@]}" || status=$?
    fi
    # The emulated Pico is one of the rigs.
    if ((${#hub[@]})); then
        install_rigs
        "$venv/bin/python" -m tests.bench ${write:+"$write"} "${hub[@]}" || status=$?
    fi
    exit $status
    ;;
lock)
    command -v uv >/dev/null || fail "this needs uv: https://docs.astral.sh/uv/"
    cd "$here"
    write_lock .ci/lock.txt pyproject.toml --all-extras
    write_lock .ci/rigs-lock.txt pyproject.toml .ci/rigs.txt
    ;;
pictures)
    install
    exec "$venv/bin/python" "$here/docs/pictures/draw.py"
    ;;
hardware)
    install draw
    cd "$here"
    exec "$venv/bin/python" -m hardware.build
    ;;
pi)
    exec "$here/hardware/pi/install.sh" "$@"
    ;;
help | -h | --help)
    usage
    ;;
*)
    usage >&2
    fail "there is no command '$command'."
    ;;
esac
