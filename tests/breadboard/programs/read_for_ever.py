"""The second, in a loop that never sleeps."""

import RPi.GPIO as GPIO
from mfrc522 import SimpleMFRC522

reader = SimpleMFRC522()
try:
    while True:
        number, words = reader.read()
        print(number, words.strip())
finally:
    GPIO.cleanup()
    print("Tidied.")
