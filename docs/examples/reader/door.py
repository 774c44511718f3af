from gpiozero import LED
from mfrc522 import SimpleMFRC522

reader = SimpleMFRC522()
green = LED(17)


def let_in():
    _number, text = reader.read()
    green.value = text.strip() == "friend"


if __name__ == "__main__":
    reader.write(input("What shall the tag say? "))
    let_in()
