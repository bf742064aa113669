"""The rules file and the config, as people save them and as they get them wrong."""

import pytest

from kaitenban.system.problem import Problem
from kaitenban.userfiles.config import Config, load_config, save_config
from kaitenban.userfiles.rulebook import load_rules
from kaitenban_device.wiring import Pico
from tests.rig import run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_a_rules_file_works_in_any_editors_encoding(tmp_path, encoding):
    path = tmp_path / "rules.toml"
    path.write_bytes('# うちのルール\r\n[formats."速攻"]\r\nshields = 3\r\n'.encode(encoding))
    formats = load_rules(path).formats
    assert (formats["速攻"].shields, formats["dmedh"].shields) == (3, 7)


@pytest.mark.parametrize(
    ("load", "text", "cause"),
    [
        (load_rules, "empty_seats = 'park'", "Did you mean 'empty_seat'"),
        (load_rules, "raid_toll = 3", "Did you mean 'points.raid_toll'"),
        (load_rules, "[ranks.b]\nskill = 3", "Did you mean 'ranks.B'"),
        (load_rules, "[presets.mine]\nturn = 4", "Did you mean 'presets.mine.turns'"),
        (load_rules, "[presets.classic]\nbattles = 'auto'", "table, reported, simulated"),
        (load_rules, "[points]\nstart = 'many'", "points.start"),
        (load_rules, "default_format = 'modern'", "modern"),
        (load_rules, "[points", "not valid TOML"),
        (load_rules, "# 全角\u3000可\n[points]\nstart\u3000= 3", "line 3 has a full-width space"),
        (load_config, "[encoder]\r\n\u3000counts = 80", "line 2 has a full-width space"),
        (load_config, "[encoder]\ncounts = 80\u3000# メモ", "line 2 has a full-width space"),
        (load_config, "[encoder]\ncounts = ８０", "line 2 has ８"),
        (load_config, "source = “pico”", "line 1 has “"),
        (load_rules, "#" * 2_000_000, "1 MiB"),
        (load_rules, "\n" + "a." * 5000 + "a = 1", "line 2 has a key with too many dots"),
        (load_config, "[" + "'a' . \"b\"." * 5000 + "c]", "too many dots"),
        (load_config, "[encoder]\ncount = 80", "count"),
        (load_config, "[encoder]\ncounts = 0", "encoder.counts"),
        (load_config, "[screen]\nrotation = 0x" + "f" * 5000, "far too large"),
        (load_config, "source = 'PINS'", "one of: auto, none, pico, pins"),
        (load_config, "[screen]\nrotation = 45", "one of: 0, 90, 180, 270"),
        (load_config, "[buttons]\nroll = 40", "buttons.roll"),
        (load_config, "[outputs]\nbuzzer = 17", "GPIO 17 is given to two parts"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_a_mistake_is_named(tmp_path, load, text, cause):
    path = tmp_path / "file.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(Problem, match=cause):
        load(path)


def test_the_command_line_gives_one_plain_message(tmp_path):
    done = run("table", "--config", tmp_path / "missing.toml")
    assert done.returncode == 1
    assert done.stderr.decode().startswith("Error: Cannot read")
    assert done.stderr.count(b"\n") == 1


def test_a_saved_config_is_never_misread(tmp_path):
    config = Config(pico=Pico(port="n\ua0ed\x80where"))  # its UTF-8 also reads as Shift JIS
    save_config(tmp_path / "config.toml", config)
    assert load_config(tmp_path / "config.toml") == config
