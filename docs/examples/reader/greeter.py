from time import sleep

from mfrc522 import SimpleMFRC522

reader = SimpleMFRC522()
while True:
    _number, name = reader.read()
    print(f"Hello, {name.strip()}!")
    sleep(2)
