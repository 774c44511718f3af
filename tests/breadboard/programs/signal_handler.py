"""The low-level driver, and a handler for Ctrl+C that ends the loop."""

import signal

import RPi.GPIO as GPIO
from mfrc522 import MFRC522

going = True


def stop(number, frame):
    global going
    going = False
    GPIO.cleanup()


signal.signal(signal.SIGINT, stop)
chip = MFRC522()
while going:
    chip.MFRC522_Request(chip.PICC_REQIDL)
    status, uid = chip.MFRC522_Anticoll()
    if status == chip.MI_OK:
        chip.MFRC522_SelectTag(uid)
        chip.MFRC522_Auth(chip.PICC_AUTHENT1A, 8, [0xFF] * 6, uid)
        print(bytes(chip.MFRC522_Read(8)).decode().strip())
        chip.MFRC522_StopCrypto1()
print("The loop has ended.")
