"""What a player does at their own seat on the touchscreen."""


def test_two_shield_taps_both_count_before_the_table_has_answered(table, screen):
    table.sit()
    screen.tap("seat 0")
    for _tap in range(2):
        screen.touch(screen.pixel("shields −"))
    table.wait(seconds=0.1)
    assert table.match.players[0].shields == 5
