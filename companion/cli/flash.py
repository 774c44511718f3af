"""`companion flash`."""

from typing import Annotated

import typer

from companion.cli.options import TableOption
from companion.devices.table_file import find_table_file


def flash(
    port: Annotated[
        str | None, typer.Option(help="Such as /dev/ttyACM0 or COM3. Found by USB ID if not given.")
    ] = None,
    table: TableOption = None,
) -> None:
    """Copy the hub's firmware to a Pico that runs MicroPython."""
    from companion.devices.flashing import await_hub, copy_firmware
    from companion.devices.hub_port import find_port

    named = port or find_table_file(table).hub_port
    found = find_port(named)
    print(f"Copying the firmware to {found} ...", flush=True)
    copy_firmware(found)
    print(f"The hub answers on {await_hub(named)}. Check its wiring with `companion doctor`.")
