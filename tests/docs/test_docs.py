import re
from pathlib import Path

import pytest

from kaitenban.userfiles.config import Config, load_config
from kaitenban.userfiles.rulebook import load_rules

DOCS = Path(__file__).parents[2] / "docs"


def example(page, folder):
    text = (DOCS / page).read_text(encoding="utf-8")
    path = folder / "example.toml"
    path.write_text(re.search(r"```toml\n(.*?)```", text, re.S)[1], encoding="utf-8")
    return path


@pytest.mark.parametrize("page", ["hardware.md", "ja/hardware.md"])
def test_the_config_shown_is_the_default(tmp_path, page):
    assert load_config(example(page, tmp_path)) == Config()


@pytest.mark.parametrize("page", ["rules.md", "ja/rules.md"])
def test_the_rules_example_loads(tmp_path, page):
    assert load_rules(example(page, tmp_path)).empty_seat == "park"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in (*DOCS.parent.glob("README*.md"), *DOCS.rglob("*.md")):
        for link in re.findall(r"\]\((?!http)(.*?)\)", page.read_text(encoding="utf-8")):
            name, _hash, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, link))
    assert broken == []
