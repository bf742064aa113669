"""Copied into the unpacked zip as `sitecustomize`: what Wine 8 lacks, and a stand-in browser."""

import _winapi
import mimetypes
import os
from pathlib import Path

del _winapi.CopyFile2
mimetypes.knownfiles.clear()  # Wine shows it this machine's /etc
os.startfile = lambda url: Path(os.environ["OPENED"]).write_text(url)
