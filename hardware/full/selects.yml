# Made by `python -m hardware.build`.
options: {color_mode: full}
connectors:
  Raspberry Pi:
    type: "name and header position"
    pins: [29, 31, 32, 33, 36, 15, 16, 18, 22, 37]
    pinlabels: ["GPIO 5", "GPIO 6", "GPIO 12", "GPIO 13", "GPIO 16", "GPIO 22", "GPIO 23", "GPIO 24", "GPIO 25", "GPIO 26"]
    show_pincount: false
  Gate board:
    pins: ["U1 pin 1 (slot)", "U1 pin 4 (liana-1)", "U1 pin 10 (liana-2)", "U1 pin 13 (liana-3)", "U2 pin 1 (liana-4)", "U2 pin 4 (liana-5)", "U2 pin 10 (liana-6)", "U2 pin 13 (liana-7)", "U3 pin 1 (liana-8)", "U3 pin 4 (liana-9)"]
    show_pincount: false
cables:
  Wires: {"colors": ["YE", "YE", "YE", "YE", "YE", "YE", "YE", "YE", "YE", "YE"], "notes": "100 mm"}
connections:
  -
    - {"Raspberry Pi": [29, 31, 32, 33, 36, 15, 16, 18, 22, 37]}
    - {"Wires": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}
    - {"Gate board": ["U1 pin 1 (slot)", "U1 pin 4 (liana-1)", "U1 pin 10 (liana-2)", "U1 pin 13 (liana-3)", "U2 pin 1 (liana-4)", "U2 pin 4 (liana-5)", "U2 pin 10 (liana-6)", "U2 pin 13 (liana-7)", "U3 pin 1 (liana-8)", "U3 pin 4 (liana-9)"]}
