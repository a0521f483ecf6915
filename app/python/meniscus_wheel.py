"""Builds the wheel, which holds the package and the installed program. It is pip's build backend too."""

import base64
import hashlib
import platform
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent / "meniscus"
_ROOT = _PACKAGE.parents[2]
#: The toolchain builds for glibc 2.28, and the installed program brings its other libraries.
_TAG = f"py3-none-manylinux_2_28_{platform.machine()}"


def _descriptions(version: str) -> dict[str, str]:
    return {
        "METADATA": f"Metadata-Version: 2.1\nName: meniscus\nVersion: {version}\n"
        "Summary: A lab for real-time liquid\nRequires-Python: >=3.10\nRequires-Dist: numpy\n",
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: meniscus\nRoot-Is-Purelib: false\nTag: {_TAG}\n",
        "entry_points.txt": "[console_scripts]\nmeniscus = meniscus.__main__:main\n",
    }


def _add(wheel: zipfile.ZipFile, name: str, content: bytes, mode: int = 0o100644) -> str:
    """Returns the file's line in RECORD."""
    entry = zipfile.ZipInfo(name)
    entry.external_attr = mode << 16
    wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    """Builds the program first, as scripts/package does. Returns the wheel's name."""
    version = re.findall(r'^VERSION = "(.*)"', (_PACKAGE / "_program.py").read_text(encoding="utf-8"), re.MULTILINE)[0]
    name, about = f"meniscus-{version}-{_TAG}.whl", f"meniscus-{version}.dist-info"
    with tempfile.TemporaryDirectory() as folder:
        prefix = Path(folder).resolve()
        subprocess.run([_ROOT / "scripts" / "package", "--install", prefix], check=True, stdout=subprocess.DEVNULL)
        files = {f"meniscus/{path.name}": path for path in _PACKAGE.iterdir()}
        files |= {f"meniscus/installed/{path.relative_to(prefix)}": path for path in prefix.rglob("*")}
        # A wheel has no links. A library goes under its link's name, and its own is left to tell its version.
        linked = {path.resolve() for path in files.values() if path.is_symlink()}
        with zipfile.ZipFile(Path(wheel_directory) / name, "w") as wheel:
            record = [
                _add(wheel, place, b"" if path in linked else path.read_bytes(), path.stat().st_mode)
                for place, path in sorted(files.items())
                if path.is_file()
            ]
            record += [_add(wheel, f"{about}/{file}", text.encode()) for file, text in _descriptions(version).items()]
            _add(wheel, f"{about}/RECORD", "".join([*record, f"{about}/RECORD,,\n"]).encode())
    return name


if __name__ == "__main__":
    print("Wrote", Path(sys.argv[1]) / build_wheel(sys.argv[1]))
