"""The window on an unseen Wayland desktop at scale 2."""

import os
import shutil
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

import pytest

SCRIPT = """
from tools.window.driver import Driver
user = Driver((640, 360))
user.wait(0.5)
print(*user.app.window.size, *user.app.canvas.size, *user.app.window.pixel((10, 20)))
user.close()
"""


@pytest.mark.skipif(not shutil.which("weston"), reason="needs weston")
def test_every_pixel_of_a_scaled_desktop_is_drawn(pytestconfig):
    with TemporaryDirectory() as folder:  # the path of a socket must be short
        desktop = os.environ | {
            "XDG_RUNTIME_DIR": folder,
            "WAYLAND_DISPLAY": "s",
            "SDL_VIDEODRIVER": "wayland",
        }
        options = "--backend=headless-backend.so --use-pixman --scale=2 --socket=s --no-config"
        with subprocess.Popen(["weston", *options.split()], env=desktop) as weston:
            try:
                while not os.path.exists(f"{folder}/s"):
                    assert weston.poll() is None
                    time.sleep(0.05)
                command = [sys.executable, "-c", SCRIPT]
                printed = subprocess.check_output(
                    command, env=desktop, cwd=pytestconfig.rootpath, timeout=120
                )
            finally:
                weston.terminate()
    assert list(map(float, printed.split()[-6:])) == [640, 360, 1280, 720, 20, 40]
