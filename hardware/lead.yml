# Made by `python -m hardware.build`.
options: {color_mode: full}
connectors:
  Gate board:
    pins: ["its gate enable", "SCK rail", "MOSI rail", "its gate input", "GND rail", "3.3 V rail"]
    show_pincount: false
  Reader:
    type: "RC522"
    pinlabels: ["SDA", "SCK", "MOSI", "MISO", "IRQ", "GND", "RST", "3.3V"]
    loops: [[7, 8]]
    notes: "Bridge RST to 3.3V.\nLeave IRQ open. Never 5 V."
cables:
  Wires: {"colors": ["YE", "OG", "BU", "GN", "BK", "RD"], "notes": "One lead for each reader,\ncut to its own length."}
connections:
  -
    - {"Gate board": ["its gate enable", "SCK rail", "MOSI rail", "its gate input", "GND rail", "3.3 V rail"]}
    - {"Wires": [1, 2, 3, 4, 5, 6]}
    - {"Reader": [1, 2, 3, 4, 6, 8]}
