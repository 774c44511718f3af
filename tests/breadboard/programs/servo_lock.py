"""A latch on a servo, for one known number, and a buzzer for the others."""

from time import sleep

import RPi.GPIO as GPIO
from mfrc522 import SimpleMFRC522

GPIO.setmode(GPIO.BCM)
GPIO.setup([18, 21], GPIO.OUT)
latch, buzzer = GPIO.PWM(18, 50), GPIO.PWM(21, 440)
latch.start(5)
reader = SimpleMFRC522()
try:
    while True:
        if reader.read_id() == 956397650380:
            latch.ChangeDutyCycle(10)
            sleep(5)
            latch.ChangeDutyCycle(5)
        else:
            buzzer.start(50)
            sleep(1)
            buzzer.stop()
except KeyboardInterrupt:
    GPIO.cleanup()
    latch.stop()
