# Made by `python -m hardware.build`.
options: {color_mode: full}
connectors:
  Pico:
    type: "name and header position"
    pins: [20]
    pinlabels: ["GP15"]
    show_pincount: false
  The slot's reader:
    pins: ["SCK", "MOSI", "MISO", "GND", "3.3V"]
    show_pincount: false
  Second reader:
    type: "RC522"
    pinlabels: ["SDA", "SCK", "MOSI", "MISO", "IRQ", "GND", "RST", "3.3V"]
    loops: [[7, 8]]
    notes: "Bridge RST to 3.3V.\nLeave IRQ open. Never 5 V."
cables:
  Wires: {"colors": ["YE", "OG", "BU", "GN", "BK", "RD"], "notes": "up to 200 mm"}
connections:
  -
    - {"Pico": [20]}
    - {"Wires": [1]}
    - {"Second reader": [1]}
  -
    - {"The slot's reader": ["SCK", "MOSI", "MISO", "GND", "3.3V"]}
    - {"Wires": [2, 3, 4, 5, 6]}
    - {"Second reader": [2, 3, 4, 6, 8]}
