"""The first script of most tutorials."""

import RPi.GPIO as GPIO
from mfrc522 import SimpleMFRC522

reader = SimpleMFRC522()
try:
    words = input("What shall it say? ")
    reader.write(words)
    print("Stored.")
finally:
    GPIO.cleanup()
