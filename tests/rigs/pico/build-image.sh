#!/usr/bin/env bash
# Builds MicroPython for the Raspberry Pi Pico from Debian's sources, into FOLDER/micropython.uf2.
# Usage, on Debian 12 or newer: build-image.sh FOLDER
# To use an official image instead, set PICO_IMAGE to the path of its .uf2 file.
set -euo pipefail
SUITE=trixie  # The first with pico-sdk. Its packages are only unpacked, never installed.

if [ -n "${PICO_IMAGE:-}" ] || [ -e "${1:?usage: build-image.sh FOLDER}/micropython.uf2" ]; then
    exit 0
fi
mkdir -p "$1"
cd "$1"
here=$PWD

as_root=(env DEBIAN_FRONTEND=noninteractive)
[ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get -o DPkg::Lock::Timeout=600 install -y -qq --no-install-recommends \
    build-essential cmake dpkg-dev python3 xz-utils \
    gcc-arm-none-eabi libnewlib-arm-none-eabi libstdc++-arm-none-eabi-newlib

if [ ! -e micropython/.unpacked ]; then
    # A list of sources of our own, on the mirror that this machine already uses.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    rm -rf apt micropython
    mkdir -p apt/lists/partial apt/parts micropython
    for type in deb deb-src; do
        echo "$type [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $SUITE main"
    done > apt/sources.list
    private=(-qq -o "Dir::Etc::SourceList=$here/apt/sources.list" -o "Dir::Etc::SourceParts=$here/apt/parts"
             -o "Dir::State::Lists=$here/apt/lists" -o "Dir::Cache=$here/apt" -o APT::Sandbox::User=root)
    (
        cd apt
        apt-get "${private[@]}" update
        apt-get "${private[@]}" source --download-only micropython
        apt-get "${private[@]}" download pico-sdk-source tinyusb-source
        tar -xf micropython_*.orig.tar.* -C ../micropython --strip-components=1
        for name in pico-sdk tinyusb; do
            dpkg-deb -x "$name"-source_*.deb .
            cp -a "usr/src/$name/." "../micropython/lib/$name"
        done
    )

    # Debian strips mbedtls and micropython-lib out, so do without TLS, ciphers and the bundled drivers.
    port=micropython/ports/rp2
    sed -i '/set(MICROPY_SSL_MBEDTLS ON)/d; /mbedtls_port\.c/d; /micropy_lib_mbedtls/d' $port/CMakeLists.txt
    sed -i -E 's/^(#define MICROPY_(SSL_MBEDTLS|PY_SSL|PY_CRYPTOLIB|PY_HASHLIB_SHA1) +)\(1\)/\1(0)/' $port/mpconfigport.h
    sed -i '/^require(/d' $port/boards/manifest.py
    touch micropython/lib/micropython-lib/README.md micropython/.unpacked
fi

make -s -C micropython/mpy-cross -j"$(nproc)"
cmake -S micropython/ports/rp2 -B build -DMICROPY_BOARD=RPI_PICO -DPICO_NO_PICOTOOL=1 --log-level=WARNING
make -s -C build -j"$(nproc)"
python3 micropython/tools/uf2conv.py --convert --base 0x10000000 --family 0xe48bff56 \
    --output micropython.uf2 build/firmware.bin
