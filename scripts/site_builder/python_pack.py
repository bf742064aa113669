"""Gathering the site's Python: ours, the pure libraries, and msgspec built for WebAssembly."""

import gzip
import importlib.metadata
import importlib.util
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from kaitenban_ui.language import japanese

ROOT = Path(__file__).parents[2]
LIBRARIES = ("chardet", "et_xmlfile", "openpyxl", "platformdirs", "tomlkit")
PACKAGES = ("kaitenban", "kaitenban_device", "kaitenban_engine", "kaitenban_ui", *LIBRARIES)
LEFT_OUT = shutil.ignore_patterns(
    *("__pycache__", "*.so", "*.pyd", "*.ttf", "*.po", "*.yaml", "*.pyi", "py.typed"),
    *("appliance", "cli", "doctor", "kiosk", "kivy", "ring", "static", "web"),
)
PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")


def msgspec_wheel() -> Path:
    """The version that is installed here, downloaded once."""
    folder, version = Path(sys.prefix, "wasm"), importlib.metadata.version("msgspec")
    if not any(folder.glob(f"msgspec-{version}-*.whl")):
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary", ":all:"]
        subprocess.run([*pip, *PLATFORM, "--dest", folder, f"msgspec=={version}"], check=True)
    return next(folder.glob(f"msgspec-{version}-*.whl"))


def licences() -> bytes:
    """The notices of the libraries that the site carries."""
    parts = [
        "Pyodide is under the MPL-2.0, and its source is at https://github.com/pyodide/pyodide.\n"
        "It includes CPython, under the PSF licence: https://docs.python.org/3/license.html"
    ]
    for name in (*LIBRARIES, "msgspec"):
        files = importlib.metadata.files(name) or ()
        parts += [name, *(each.read_text() for each in files if each.name.startswith("LICEN"))]
    return "\n\n".join(parts).encode()


def python_files() -> dict[str, bytes]:
    """Our pack of Python, and Pyodide's library with what we use of it compiled."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name in PACKAGES:
            spec = importlib.util.find_spec(name)
            assert spec and spec.origin
            shutil.copytree(Path(spec.origin).parent, folder / name, ignore=LEFT_OUT)
        with zipfile.ZipFile(msgspec_wheel()) as wheel:
            wheel.extractall(folder, [each for each in wheel.namelist() if "dist-info" not in each])
        (folder / "kaitenban_ui/assets/ja.json").write_text(json.dumps(japanese()))
        compiler = Path(__file__).with_name("compile.mjs")
        subprocess.run(["node", compiler, folder, "stdlib.zip"], check=True)
        paths = sorted(each for each in folder.rglob("*") if each.is_file())
        files = {each.relative_to(folder).as_posix(): each.read_bytes() for each in paths}
    stdlib = files.pop("stdlib.zip")
    sizes = json.dumps({name: len(content) for name, content in files.items()}).encode()
    pack = gzip.compress(b"".join([sizes, b"\n", *files.values()]), mtime=0)
    return {"python.pack": pack, "python_stdlib.zip": stdlib}
