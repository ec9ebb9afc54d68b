# What PyInstaller bundles. `python -m tools.download` runs this, and finishes the folder.
import sys
import tomllib
from importlib.metadata import distribution, packages_distributions
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

from tools.assets.make_icon import write_icon
from tools.download.notices import needed_by, notices

ROOT = Path(SPECPATH).parents[1]
PACKAGE = ROOT / "adaptivepac"
UNWANTED = {
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "curses", "_curses", "_curses_panel"),
    *("readline", "dbm", "_dbm", "_gdbm", "nis", "crypt", "_crypt"),
    *("antigravity", "this", "ensurepip", "venv", "lib2to3", "distutils", "pydoc_data"),
    *("numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool", "shelve"),
}
# Every Linux has these, and an older copy would break the graphics drivers of a newer one.
OF_THE_SYSTEM = ("libstdc++.so.6", "libgcc_s.so.1", "libz.so.1")

project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
needed = needed_by(project["dependencies"])
others = {module for module, owners in packages_distributions().items() if needed.keys().isdisjoint(owners)}
ours = [".".join(file.relative_to(ROOT).with_suffix("").parts) for file in PACKAGE.rglob("*.py")]
standard = [name for name in sys.stdlib_module_names - UNWANTED if name[0] != "_" and find_spec(name)]

found = Analysis(
    [str(ROOT / "tools" / "download" / "launcher.py")],
    pathex=[str(ROOT)],
    datas=[*collect_data_files("adaptivepac"), *((ROOT / one, f"adaptivepac/{one}") for one in ("assets", "saves"))],
    # A plug-in may import any of the standard library.
    hiddenimports=[*(name.removesuffix(".__init__") for name in ours), *standard],
    excludes=[*UNWANTED, *(others - sys.stdlib_module_names - {"adaptivepac"})],
    # The cache of compiled code is keyed on the text of some files.
    module_collection_mode={"adaptivepac": "py"},
)
binaries = [entry for entry in found.binaries if entry[0] not in OF_THE_SYSTEM]
datas = [entry for entry in found.datas if not entry[0].endswith("freesansbold.ttf")]  # pygame's own
modules, icon = PYZ(found.pure), Path(workpath, "icon.ico")
write_icon(icon)


def program(name, console):
    look = {"icon": str(icon)} if sys.platform == "win32" else {}
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, **look)


# On Windows a program either opens no console, or can print to one.
programs = [program("AdaptivePac", console=sys.platform != "win32")]
if sys.platform == "win32":
    programs.append(program("adaptivepac-console", console=True))
folder = Path(COLLECT(*programs, binaries, datas, name="AdaptivePac").name)

text = notices([*needed.values(), distribution("pyinstaller")], [Path(source) for _, source, _ in binaries])
(folder / "NOTICES.txt").write_text(text, encoding="utf-8")
(folder / "LICENSE.txt").write_bytes((ROOT / "LICENSE").read_bytes())
write_icon(folder / "AdaptivePac.png")
