# Made by `python -m hardware.build`.
options: {color_mode: full}
connectors:
  Pico:
    type: "name and header position"
    pins: [22, 24, 25, 21, 23, 36]
    pinlabels: ["GP17", "GP18", "GP19", "GP16", "GND", "3V3"]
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
    - {"Pico": [22, 24, 25, 21, 23, 36]}
    - {"Wires": [1, 2, 3, 4, 5, 6]}
    - {"Reader": [1, 2, 3, 4, 6, 8]}
