# Made by `python -m hardware.build`.
options: {color_mode: full}
connectors:
  Raspberry Pi:
    type: "name and header position"
    pins: [24, 23, 19, 21, 20, 17]
    pinlabels: ["GPIO 8", "GPIO 11", "GPIO 10", "GPIO 9", "GND", "3V3"]
    show_pincount: false
  Reader:
    type: "RC522"
    pinlabels: ["SDA", "SCK", "MOSI", "MISO", "IRQ", "GND", "RST", "3.3V"]
    loops: [[7, 8]]
    notes: "Bridge RST to 3.3V.\nLeave IRQ open. Never 5 V."
cables:
  Wires: {"colors": ["YE", "OG", "BU", "GN", "BK", "RD"], "notes": "200 mm"}
connections:
  -
    - {"Raspberry Pi": [24, 23, 19, 21, 20, 17]}
    - {"Wires": [1, 2, 3, 4, 5, 6]}
    - {"Reader": [1, 2, 3, 4, 6, 8]}
