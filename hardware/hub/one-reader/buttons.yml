# Made by `python -m hardware.build`.
options: {color_mode: full}
connectors:
  Pico:
    type: "name and header position"
    pins: [26, 27, 29, 31, 32, 28]
    pinlabels: ["GP20", "GP21", "GP22", "GP26", "GP27", "GND"]
    show_pincount: false
  Bell and buttons:
    pins: ["bell", "left", "right", "ok", "undo", "common"]
    show_pincount: false
    notes: "Each contact goes between its\nown wire and the common one."
cables:
  Wires: {"colors": ["VT", "VT", "VT", "VT", "VT", "BK"], "notes": "up to 1 m"}
connections:
  -
    - {"Pico": [26, 27, 29, 31, 32, 28]}
    - {"Wires": [1, 2, 3, 4, 5, 6]}
    - {"Bell and buttons": ["bell", "left", "right", "ok", "undo", "common"]}
