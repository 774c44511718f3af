"""pi-rc522, which waits for the reader's IRQ."""

import time

from pirc522 import RFID

reader = RFID()
try:
    while True:
        reader.wait_for_tag()
        if number := reader.read_id(as_number=True):
            print(f"{number:X}")
            time.sleep(1)
except KeyboardInterrupt:
    reader.cleanup()
