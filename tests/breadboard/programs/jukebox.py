"""gpiozero on its lgpio factory, with callbacks, a thread and `pause`."""

from signal import pause
from threading import Thread
from time import sleep

from gpiozero import LED, Button, Device, Servo
from gpiozero.pins.lgpio import LGPIOFactory
from mfrc522 import SimpleMFRC522

Device.pin_factory = LGPIOFactory()
light, arm, button = LED(17), Servo(18, initial_value=-1), Button(27, hold_time=2)
button.when_held = arm.min


def listen():
    reader = SimpleMFRC522()
    while True:
        print("Playing", reader.read()[1].strip())
        arm.max()
        light.blink(0.2, 0.2, n=3)
        sleep(2)


Thread(target=listen, daemon=True).start()
pause()
