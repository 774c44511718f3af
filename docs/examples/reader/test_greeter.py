def test_each_guest_is_greeted(rc522):
    rc522.place("DEADBE01", text="Ana", after=1)
    rc522.remove(after=2)
    rc522.place("DEADBE02", text="Bo", after=600)
    rc522.remove(after=601)
    assert rc522.run("greeter.py") == "Hello, Ana!\nHello, Bo!\n"
