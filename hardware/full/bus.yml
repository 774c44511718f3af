# Made by `python -m hardware.build`.
options: {color_mode: full}
connectors:
  Raspberry Pi:
    type: "name and header position"
    pins: [2, 6, 23, 19, 21, 20]
    pinlabels: ["5V", "GND", "GPIO 11", "GPIO 10", "GPIO 9", "GND"]
    show_pincount: false
  Gate board:
    pins: ["regulator IN", "regulator GND", "SCK", "MOSI", "MISO", "GND"]
    show_pincount: false
cables:
  Wires: {"colors": ["BN", "BK", "OG", "BU", "GN", "BK"], "notes": "100 mm"}
connections:
  -
    - {"Raspberry Pi": [2, 6, 23, 19, 21, 20]}
    - {"Wires": [1, 2, 3, 4, 5, 6]}
    - {"Gate board": ["regulator IN", "regulator GND", "SCK", "MOSI", "MISO", "GND"]}
