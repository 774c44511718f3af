# Made by `python -m hardware.build`.
options: {color_mode: full}
connectors:
  Raspberry Pi:
    type: "name and header position"
    pins: [38, 40, 39]
    pinlabels: ["GPIO 20", "GPIO 21", "GND"]
    show_pincount: false
  Gate board:
    pins: ["74AHCT125 pin 2 (data)", "74AHCT125 pin 5 (clock)", "74AHCT125 pin 7 (GND)"]
    show_pincount: false
cables:
  Wires: {"colors": ["GN", "OG", "BK"], "notes": "100 mm"}
connections:
  -
    - {"Raspberry Pi": [38, 40, 39]}
    - {"Wires": [1, 2, 3]}
    - {"Gate board": ["74AHCT125 pin 2 (data)", "74AHCT125 pin 5 (clock)", "74AHCT125 pin 7 (GND)"]}
