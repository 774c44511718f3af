"""Builds the C libraries that stand between a real program and the kernel."""

import subprocess

# Fortified calls would go round the functions that these libraries replace.
FLAGS = ["-O2", "-U_FORTIFY_SOURCE", "-fno-delete-null-pointer-checks", "-shared", "-fPIC"]


def build(source, folder, *options):
    library = folder / f"{source.stem}.so"
    subprocess.run(["gcc", *FLAGS, source, "-o", library, *options, "-ldl"], check=True)
    return library
