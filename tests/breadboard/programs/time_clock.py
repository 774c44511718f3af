"""Clocks people in and out on an LCD, and stores their hours."""

import sqlite3
import time
from datetime import datetime

from mfrc522 import SimpleMFRC522
from RPLCD.i2c import CharLCD

lcd, reader = CharLCD("PCF8574", 0x27, cols=16, rows=2), SimpleMFRC522()
book = sqlite3.connect(":memory:")
book.execute("CREATE TABLE shifts (name, hours)")
came = {}
try:
    while True:
        lcd.clear()
        lcd.write_string("Show your card")
        name = reader.read()[1].strip()
        lcd.clear()
        if name in came:
            hours = (datetime.now() - came.pop(name)).total_seconds() / 3600
            book.execute("INSERT INTO shifts VALUES (?, ?)", (name, round(hours, 2)))
            lcd.write_string(f"Goodbye, {name}\r\n{hours:.1f} hours")
        else:
            came[name] = datetime.now()
            lcd.write_string(f"Hello, {name}")
        time.sleep(2)
finally:
    print(book.execute("SELECT * FROM shifts").fetchall())
    book.close()
