"""The phone as the table's sensor, through Chromium's own emulation of one."""

import math
import time

import pytest


class Turntable:
    def __init__(self, phone):
        self.phone, self.angle = phone, 200.0
        self.sensors = phone.page.context.new_cdp_session(phone.page)
        self.send()

    def send(self, tilt=0):
        angles = {"alpha": self.angle % 360, "beta": tilt, "gamma": 0}
        self.sensors.send("DeviceOrientation.setDeviceOrientationOverride", angles)

    def turn(self, degrees, tilt=0):
        steps = math.ceil(abs(degrees) / 6)
        for _ in range(steps):
            self.angle += degrees / steps
            self.send(tilt)
            time.sleep(0.03)


@pytest.mark.long
def test_it_follows_the_table_and_being_picked_up_changes_nothing(phone, tmp_path):
    def piles():
        return phone.stored(tmp_path).match.piles

    def picture():
        return phone.run("() => document.getElementById('screen').style.transform")

    table = Turntable(phone)
    phone.begin()
    phone.tap(
        "Menu",
        "Settings",
        "Dimension die",
        "Menu",
        "Settings",
        "Sensor",
        "This phone",
        "Lined up",
        "#face P",
    )
    table.turn(90)
    phone.waits(lambda: piles() == (1, 2, 3, 0), "the rotation")
    phone.waits(lambda: picture().startswith("rotate(90deg)"), "the picture turned back")

    phone.run("() => document.dispatchEvent(new Event('visibilitychange'))")
    table.turn(2)
    phone.tap("Lined up")
    assert picture().startswith("rotate(90deg)")

    phone.tap("#face P")
    table.turn(90, tilt=40)
    phone.waits(lambda: picture() == "", "an upright picture")
    table.send()
    phone.waits(lambda: phone.button("Lined up"), "the question")
    time.sleep(0.6)
    assert piles() == (1, 2, 3, 0)
    phone.tap("Confirm")
    assert piles() == (2, 3, 0, 1)
