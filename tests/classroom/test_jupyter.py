"""`irislab lab` as a real server on loopback, for a user who has set Jupyter up for other work."""

import json
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from browser import lab
from jupyter_client import BlockingKernelClient

SETTINGS = {
    "jupyter_server_config.py": [
        "ServerApp.preferred_dir",
        "ServerApp.root_dir",
        "ContentsManager.preferred_dir",
        "FileContentsManager.preferred_dir",
        "FileContentsManager.root_dir",
        "AsyncLargeFileManager.preferred_dir",
    ],
    "jupyter_lab_config.py": [
        "ServerApp.preferred_dir",
        "ServerApp.notebook_dir",
        "LabApp.preferred_dir",
        "LabApp.root_dir",
    ],
    "jupyter_notebook_config.py": ["NotebookApp.notebook_dir", "NotebookApp.preferred_dir"],
}


def ask(address, body=None):
    data = body and json.dumps(body).encode()
    with build_opener(ProxyHandler({})).open(address, data, timeout=60) as reply:
        return json.load(reply)


@pytest.mark.parametrize(
    "config, elsewhere",
    [("jupyter_server_config.py", "."), *((config, "deleted") for config in SETTINGS)],
)
def test_lab_uses_the_folder_and_the_python_of_the_course(tmp_path, config, elsewhere):
    user, course = tmp_path / "user", tmp_path / "my course"
    for name in "python3", "other":
        (user / "kernels" / name).mkdir(parents=True)
        spec = {"argv": [str(user / "python")], "display_name": name, "language": "python"}
        (user / "kernels" / name / "kernel.json").write_text(json.dumps(spec))
    lines = [f"c.{key} = {str(user / elsewhere)!r}" for key in SETTINGS[config]]
    (user / config).write_text("\n".join(lines), "utf-8")
    # With the real data folder, Jupyter would migrate these false kernels into it.
    places = ["JUPYTER_PATH", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR"]

    with lab(course, **dict.fromkeys(places, str(user))) as address:
        assert "00_tour.ipynb" in [file["name"] for file in ask(address("api/contents"))["content"]]
        assert "other" in ask(address("api/kernelspecs"))["kernelspecs"]
        session = {"path": "00_tour.ipynb", "type": "notebook", "kernel": {"name": "python3"}}
        kernel = ask(address("api/sessions"), session)["kernel"]["id"]
        client = BlockingKernelClient()
        client.load_connection_file(str(user / f"kernel-{kernel}.json"))
        client.start_channels()
        try:
            client.wait_for_ready(60)
            code = "import pathlib, sys; pathlib.Path('prefix').write_text(sys.prefix, 'utf-8')"
            client.execute(code, reply=True, timeout=60)
        finally:
            client.stop_channels()
    assert (course / "prefix").read_text("utf-8") == sys.prefix
