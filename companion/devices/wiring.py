"""From a table file to its back end."""

from companion.core.errors import CompanionError
from companion.devices.backend import Backend
from companion.devices.table_file import TableFile


def backend_for(table: TableFile) -> Backend:
    if table.wiring == "spi":
        from companion.devices.pi import PiBackend

        return PiBackend(table)
    if table.wiring == "hub":
        from companion.devices.hub import HubBackend

        return HubBackend(table)
    raise CompanionError(f"This version cannot drive '{table.wiring}' wiring.")
