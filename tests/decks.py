"""Plane decks and pictures for tests."""

import io

from PIL import Image


def cards(pattern="p" * 10):
    """A script's deck: `p` is a plane and `X` a phenomenon, each named for its place."""
    return [
        {"name": f"{kind}{place}", "text": f"Text {place}", "phenomenon": kind == "X"}
        for place, kind in enumerate(pattern)
    ]


def unshuffled(pattern="p" * 10, **options):
    return {"deck": cards(pattern), "shuffle": False, **options}


def picture(size=(80, 60), colour="teal", kind="PNG", mode="RGB", **options):
    Image.new(mode, size, colour).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def sheet(*rows, count=10):
    """CSV text: these rows, and then plain planes until there are `count`."""
    plain = [f"Plane {n},Text {n},Chaos {n},plane," for n in range(len(rows) + 1, count + 1)]
    return "\n".join(["name,text,chaos text,kind,picture", *rows, *plain]) + "\n"
