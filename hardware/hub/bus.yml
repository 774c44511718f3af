# Made by `python -m hardware.build`.
options: {color_mode: full}
connectors:
  Pico:
    type: "name and header position"
    pins: [40, 38, 24, 25, 21, 23]
    pinlabels: ["VBUS", "GND", "GP18", "GP19", "GP16", "GND"]
    show_pincount: false
  Gate board:
    pins: ["regulator IN", "regulator GND", "SCK", "MOSI", "MISO", "GND"]
    show_pincount: false
cables:
  Wires: {"colors": ["BN", "BK", "OG", "BU", "GN", "BK"], "notes": "100 mm"}
connections:
  -
    - {"Pico": [40, 38, 24, 25, 21, 23]}
    - {"Wires": [1, 2, 3, 4, 5, 6]}
    - {"Gate board": ["regulator IN", "regulator GND", "SCK", "MOSI", "MISO", "GND"]}
