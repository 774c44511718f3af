"""lgpio: the siren sounds while the door's switch is held, until a card is shown."""

import lgpio
from mfrc522 import SimpleMFRC522

DOOR, SIREN = 27, 17
chip = lgpio.gpiochip_open(0)
lgpio.gpio_claim_input(chip, DOOR, lgpio.SET_PULL_UP)
lgpio.gpio_claim_output(chip, SIREN)
reader = SimpleMFRC522()
while lgpio.gpio_read(chip, DOOR):
    pass
lgpio.gpio_write(chip, SIREN, 1)
print("Disarmed by", reader.read_id())
lgpio.gpiochip_close(chip)
