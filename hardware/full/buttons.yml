# Made by `python -m hardware.build`.
options: {color_mode: full}
connectors:
  Raspberry Pi:
    type: "name and header position"
    pins: [11, 13, 7, 3, 5, 9]
    pinlabels: ["GPIO 17", "GPIO 27", "GPIO 4", "GPIO 2", "GPIO 3", "GND"]
    show_pincount: false
  Bell and buttons:
    pins: ["bell", "left", "right", "ok", "undo", "common"]
    show_pincount: false
    notes: "Each contact goes between its\nown wire and the common one."
cables:
  Wires: {"colors": ["VT", "VT", "VT", "VT", "VT", "BK"], "notes": "up to 1 m"}
connections:
  -
    - {"Raspberry Pi": [11, 13, 7, 3, 5, 9]}
    - {"Wires": [1, 2, 3, 4, 5, 6]}
    - {"Bell and buttons": ["bell", "left", "right", "ok", "undo", "common"]}
