# Made by `python -m hardware.build`.
options: {color_mode: full}
connectors:
  Pico:
    type: "name and header position"
    pins: [22, 2, 4, 5, 6, 7, 9, 10, 11, 12]
    pinlabels: ["GP17", "GP1", "GP2", "GP3", "GP4", "GP5", "GP6", "GP7", "GP8", "GP9"]
    show_pincount: false
  Gate board:
    pins: ["U1 pin 1 (slot)", "U1 pin 4 (liana-1)", "U1 pin 10 (liana-2)", "U1 pin 13 (liana-3)", "U2 pin 1 (liana-4)", "U2 pin 4 (liana-5)", "U2 pin 10 (liana-6)", "U2 pin 13 (liana-7)", "U3 pin 1 (liana-8)", "U3 pin 4 (liana-9)"]
    show_pincount: false
cables:
  Wires: {"colors": ["YE", "YE", "YE", "YE", "YE", "YE", "YE", "YE", "YE", "YE"], "notes": "100 mm"}
connections:
  -
    - {"Pico": [22, 2, 4, 5, 6, 7, 9, 10, 11, 12]}
    - {"Wires": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}
    - {"Gate board": ["U1 pin 1 (slot)", "U1 pin 4 (liana-1)", "U1 pin 10 (liana-2)", "U1 pin 13 (liana-3)", "U2 pin 1 (liana-4)", "U2 pin 4 (liana-5)", "U2 pin 10 (liana-6)", "U2 pin 13 (liana-7)", "U3 pin 1 (liana-8)", "U3 pin 4 (liana-9)"]}
