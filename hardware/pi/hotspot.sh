# shellcheck shell=bash disable=SC2154 # It is part of install.sh, which sets the variables.
# A Wi-Fi network of the Pi's own, for phones, through NetworkManager.

HOTSPOT=companion-hotspot
# The same each time, so that a second run replaces the first one's profile.
HOTSPOT_UUID=6f1d0c52-7a3e-4b8e-9c41-2d5b8a70e913
HOTSPOT_ADDRESS=10.42.0.1
hotspot_profile=$root/etc/NetworkManager/system-connections/$HOTSPOT.nmconnection
# The game reads this, to draw the QR code.
hotspot_card=$config/hotspot.toml

# No vowels, so that no word comes up, and nothing that looks like a digit.
random_letters() {
    head -c 4096 /dev/urandom | LC_ALL=C tr -dc cdfhjkmnprtvwxy | cut -c "1-$1"
}

on_the_card() {
    [[ ! -f $hotspot_card ]] || sed -n "s/^$1 = \"\(.*\)\"$/\1/p" "$hotspot_card"
}

# The first radio's connection, which may be none. It fails if there is no radio.
wifi_connection() {
    LC_ALL=C nmcli --terse --escape no --fields TYPE,CONNECTION device status |
        awk '/^wifi:/ && !found++ { print substr($0, 6) } END { exit !found }'
}

# One radio cannot be on two networks. sudo hides whether this is an SSH login, so always ask.
agree_to_leave() {
    local answer
    echo "The Pi's Wi-Fi will leave the network '$1'."
    echo "An SSH login over it will end, and with no cable the Pi will have no internet."
    $dry_run && return
    echo -n "Go on? [y/N] "
    read -r answer || true
    [[ ${answer,,} =~ ^y(es)?$ ]] || fail "the Wi-Fi is as it was."
}

start_hotspot() {
    local joined name password
    joined=$(wifi_connection) ||
        fail "NetworkManager is not running, or has found no Wi-Fi. Look at 'nmcli device'."
    [[ -n $(raspi-config nonint get_wifi_country) ]] ||
        fail "the radio stays off until it knows its country. Choose one in 'sudo raspi-config'," \
            "under Localisation Options, and run this again."
    name=$(on_the_card name) password=$(on_the_card password)
    : "${name:=Jungle-$(random_letters 3)}" "${password:=$(random_letters 12)}"
    # nmcli would take a short password, and the hotspot would then not start.
    [[ $name =~ ^[[:alnum:]\ _-]{1,32}$ && $password =~ ^[[:alnum:]\ _-]{8,63}$ ]] ||
        fail "in $hotspot_card, the name takes up to 32 letters or digits, and the password 8 to 63."
    $dry_run || echo "The hotspot is $name, with the password $password. The Pi is $HOTSPOT_ADDRESS on it."
    [[ -z $joined || $joined == "$HOTSPOT" ]] || agree_to_leave "$joined"

    # It hands the phones their addresses.
    as_root apt-get install --yes dnsmasq-base
    # WPA2 on 2.4 GHz, which every phone has. Left alone, NetworkManager would also allow the old
    # WPA, and ask for protected management frames, which not every Pi's radio can do.
    nmcli --offline connection add type wifi con-name "$HOTSPOT" connection.uuid "$HOTSPOT_UUID" \
        connection.autoconnect-priority 100 wifi.ssid "$name" wifi.mode ap wifi.band bg \
        wifi-sec.key-mgmt wpa-psk wifi-sec.psk "$password" wifi-sec.pmf disable \
        wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.group ccmp \
        ipv4.method shared ipv4.addresses "$HOTSPOT_ADDRESS/24" ipv6.method disabled \
        >"$scratch/profile" || fail "NetworkManager refuses the name or password in $hotspot_card."
    printf 'name = "%s"\npassword = "%s"\naddress = "%s"\n' "$name" "$password" "$HOTSPOT_ADDRESS" \
        >"$scratch/card"
    run install -D -m 600 "$scratch/card" "$hotspot_card"
    as_root install -D -m 600 "$scratch/profile" "$hotspot_profile"
    as_root nmcli connection load "$hotspot_profile"
    as_root nmcli radio wifi on
    # Last, as the login may end here.
    as_root nmcli connection up "$HOTSPOT"
    $dry_run || echo "The hotspot is on, and will start at every boot."
}

stop_hotspot() {
    [[ -f $hotspot_card ]] || return 0
    [[ $(wifi_connection) != "$HOTSPOT" ]] || agree_to_leave "$(on_the_card name)"
    run rm "$hotspot_card"
    as_root rm -f "$hotspot_profile"
    as_root nmcli connection reload
}
