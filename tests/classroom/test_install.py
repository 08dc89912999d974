import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder


def test_the_wheel_alone_carries_the_lessons_and_the_data(tmp_path):
    (wheel,) = WheelBuilder(str(Path(__file__).parents[2])).build(
        directory=str(tmp_path), versions=["standard"]
    )
    with ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    code = (
        "import irislab, irislab.classroom.cli; irislab.classroom.cli.main(['lab', '--copy-only']);"
        "print(len(irislab.load_iris().y), irislab.data_file('penguins.csv').parts[-4:])"
    )
    no_utf8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    environment = os.environ | no_utf8 | {"PYTHONPATH": str(tmp_path / "site")}
    out = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment)
    assert b"150 ('irislab', 'bundled', 'data', 'penguins.csv')" in out
    copied = {path.name for path in (tmp_path / "irislab-course").iterdir()}
    assert copied == {path.name for path in Path(__file__).parents[2].glob("notebooks/*.ipynb")}
