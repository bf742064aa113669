"""Someone at the emulated machine with a finger, a phone, a router and a USB stick."""

import json
import shlex
import subprocess
import time
from functools import partial

import zxingcpp

from kaitenban_ui.language import _

ANSWER_SECONDS = 30
SETTLE_SECONDS = 0.5  # a tap straight after a change of screen is taken for a double tap


class Owner:
    """Reads the screen, by what `sitecustomize.py` notes of each frame, and taps the panel."""

    def __init__(self, guest):
        self.guest, self.is_upside_down = guest, False

    def _seen(self):
        noted = self.guest.run("cat /run/kaitenban/seen.json 2>/dev/null", check=False)
        return json.loads(noted or '{"texts": [], "places": {}}')

    def sees(self, message, **values):
        """Wait for words on the screen, in the tests' language. Gives all that is there."""
        wanted = _(message, **values)

        def shown():
            texts = self._seen()["texts"]
            return texts if any(wanted in each for each in texts) else None

        return self.guest.until(shown, f"the words {wanted!r}")

    def tap(self, *names):
        """Tap each button once it is there. A file is named by the end of its path."""
        for name in names:
            before = self._seen().get("taps", 0)
            self.guest.until(partial(self._taps, name, before), f"a tap on {name!r}")

    def _taps(self, name, before):
        """Whether a tap was taken. One is not if the screen has only just changed."""
        time.sleep(SETTLE_SECONDS)
        if self._seen().get("taps", 0) == before and (place := self._place(name)):
            deadline = time.monotonic() + ANSWER_SECONDS
            self.guest.tap([1 - each for each in place] if self.is_upside_down else place)
            while self._seen().get("taps") == before and time.monotonic() < deadline:
                time.sleep(0.1)
        return self._seen().get("taps", 0) != before

    def _place(self, name):
        places = self._seen()["places"]
        files = (place for each, place in places.items() if each.endswith(f"/{name}"))
        return places.get(_(name)) or next(files, None)

    def finds(self, network):
        """Search until a network's button is listed."""

        def is_listed():
            self.guest.until(lambda: self._place("Search again"), "the search's end")
            return self._place(network) or self.tap("Search again")

        self.guest.until(is_listed, f"the finding of {network}")

    def looks(self, name):
        time.sleep(2)  # an emulated frame is slow to reach the screen
        self.guest.screenshot(name)

    def qr_codes(self):
        """What a camera reads on the screen, from left to right."""
        time.sleep(SETTLE_SECONDS)
        found = zxingcpp.read_barcodes(self.guest.screenshot())
        return [each.text for each in sorted(found, key=lambda each: each.position.top_left.x)]

    def close_all(self):
        while self._place("close"):
            self.tap("close")

    def open(self, *names):
        self.close_all()
        self.tap("menu", "More", "This table", *names)

    def waits_for_a_restart(self, tap):
        before = self.guest.service("MainPID")
        self.tap(tap)
        self.guest.until(lambda: self.guest.service("MainPID") not in (before, "0"), "the restart")


class Air:
    """Three simulated radios: the table's, and a phone's and a router's in spaces of their own."""

    def __init__(self, guest):
        self._guest = guest
        # Or the table's network may start on one of these, in the moment before they are moved.
        others = "[keyfile]\nunmanaged-devices=interface-name:wlan1;interface-name:wlan2\n"
        guest.write("/etc/NetworkManager/conf.d/others.conf", others)
        guest.run("systemctl start NetworkManager && systemctl reload NetworkManager")
        guest.run("modprobe mac80211_hwsim radios=3")
        for number, space in ((1, "phone"), (2, "router")):
            guest.run(f"ip netns add {space}; iw phy phy{number} set netns name {space}")

    def _start(self, space, unit, command):
        self._guest.run(f"systemctl stop {unit}; systemctl reset-failed", check=False)
        self._guest.run(f"systemd-run --collect --unit {unit} ip netns exec {space} {command}")

    def start_router(self, name, password):
        settings = f"interface=wlan2\nssid2={name.encode().hex()}\nchannel=6\nhw_mode=g\nwpa=2\n"
        settings += f"wpa_key_mgmt=WPA-PSK\nrsn_pairwise=CCMP\nwpa_passphrase={password}\n"
        self._guest.write("/run/router.conf", settings)
        self._guest.run("ip -n router address replace 192.168.7.1/24 dev wlan2")
        self._start("router", "router", "hostapd /run/router.conf")
        leases = "--dhcp-range=192.168.7.10,192.168.7.20 --dhcp-leasefile=/run/leases --no-ping"
        self._start("router", "leases", f"dnsmasq --keep-in-foreground --port 0 {leases}")

    def phone_joins(self, name, password):
        network = f'network={{\nssid={name.encode().hex()}\npsk="{password}"\n}}\n'
        self._guest.write("/run/phone.conf", network)
        self._start("phone", "phone", "wpa_supplicant -i wlan1 -c /run/phone.conf")
        link = "ip netns exec phone iw wlan1 link"
        self._guest.until(lambda: "Connected" in self._guest.run(link), "the phone's joining")
        self._guest.run("ip netns exec phone udhcpc -i wlan1 -n -q -t 20")

    def phone_gets(self, url, *options):
        curl = ["curl", "-sS", "-m60", "-b/run/cookies", "-c/run/cookies", *options, url]
        return self._guest.run(f"ip netns exec phone {shlex.join(curl)}", check=False)

    def phone_hears(self, seat_url):
        """The first message of a seat's stream."""

        def heard():
            return self.phone_gets(f"{seat_url}/stream", "-m", "2").partition("data: ")[2]

        return json.loads(self._guest.until(heard, "the seat's stream").splitlines()[0])


class Stick:
    """A FAT32 stick's content, as a file on this machine."""

    def __init__(self, path, megabytes=400):
        self.path = path
        with path.open("wb") as file:
            file.truncate(megabytes * 2**20)
        subprocess.run(["/usr/sbin/mkfs.vfat", path], check=True, capture_output=True)

    def _tool(self, name, *arguments):
        done = subprocess.run([name, "-i", self.path, *arguments], check=True, capture_output=True)
        return done.stdout

    def put(self, file):
        self._tool("mcopy", "-o", file, "::")

    def read(self, name):
        return self._tool("mtype", f"::{name}")

    def names(self):
        return [each[3:] for each in self._tool("mdir", "-/", "-b").decode().splitlines()]
