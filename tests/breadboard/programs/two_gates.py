"""A way in on CE0 and a way out on CE1, each with a thread."""

import threading
import time

from mfrc522 import MFRC522

began, printing = time.time(), threading.Lock()


def guard(gate, chip):
    while True:
        if chip.MFRC522_Request(chip.PICC_REQIDL)[0] == chip.MI_OK:
            uid = bytes(chip.MFRC522_Anticoll()[1][:4]).hex()
            with printing:
                print(f"{uid} {gate} after {time.time() - began:.0f} s")
                time.sleep(1)


gates = {"in": MFRC522(device=0), "out": MFRC522(device=1)}
threads = [threading.Thread(target=guard, args=gate) for gate in gates.items()]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
