"""A timed, register-level model of MFRC522 readers and their tags, for real drivers to run on."""
