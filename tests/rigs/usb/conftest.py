import pytest


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory):
    """Our own pcscd's /run. Its library reads the socket's name only once in a process."""
    return tmp_path_factory.mktemp("run")


@pytest.fixture(autouse=True)
def only_our_own_readers(run_folder, monkeypatch):
    monkeypatch.setenv("PCSCLITE_CSOCK_NAME", str(run_folder / "pcscd/pcscd.comm"))
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
