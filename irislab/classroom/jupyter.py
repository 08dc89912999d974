"""Starting JupyterLab on the course's folder and Python, however the user has set Jupyter up."""

import os
from importlib.util import find_spec
from pathlib import Path

from ipykernel.kernelspec import RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server import serverapp
from jupyterlab import labapp
from traitlets import Bool, Enum, Float, Int, TraitError
from traitlets.config import Application, Configurable

FLAGS = {*labapp.LabApp.flags, "version", "help-all"}
ALIASES = serverapp.aliases | labapp.LabApp.aliases  # such as "port": "ServerApp.port"


class CourseKernels(KernelSpecManager):
    """The user's kernels, except that `python3`, which the lessons ask for, is this Python."""

    def find_kernel_specs(self) -> dict[str, str]:
        return super().find_kernel_specs() | {"python3": RESOURCES}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name == "python3":
            return KernelSpec(resource_dir=RESOURCES, **get_kernel_dict())
        return super().get_kernel_spec(kernel_name)


def start(folder: Path, options: list[str], page: str | None, view: str = "lab/tree") -> None:
    """Serve `folder` and open `page`. Our settings beat config files, and `options` beat ours."""
    settings = {
        "ServerApp.root_dir": str(folder),
        "ServerApp.preferred_dir": str(folder),
        "ServerApp.kernel_spec_manager_class": f"{__name__}.CourseKernels",
    }
    for manager in ("FileContentsManager", "AsyncLargeFileManager"):  # the base, and the default
        settings |= {f"{manager}.root_dir": str(folder), f"{manager}.preferred_dir": ""}
    if find_spec("jupyterlab_rise"):
        settings["ServerApp.jpserver_extensions"] = f"{__package__}.slides=True"
    if page:
        settings["LabApp.default_url"] = f"/{view}/{page}"
    chosen = {option.partition("=")[0].split(".")[-1] for option in options}
    ours = [f"--{k}={value}" for k, value in settings.items() if k.split(".")[-1] not in chosen]
    # The lessons' matrices are too small to gain from threads, which crawl on a busy machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    labapp.main([*ours, *options])


def take_options(words: list[str]) -> tuple[list[str], list[str]]:
    """JupyterLab's options, each as one word, and the words that are left."""
    options, left = [], []
    remaining = iter(words)
    for word in remaining:
        option, equals, value = word.partition("=")
        name = option.lstrip("-") if option.startswith("-") else ""
        if name in FLAGS and not equals:
            options.append(word)
        elif name in ALIASES or "." in name:
            if not equals:
                value = next(remaining, "--")
                if value.startswith("--"):
                    raise ValueError(f"{option} needs a value.")
            setting = ALIASES.get(name, name)
            _check(option, setting, value)
            options.append(f"--{setting}={value}")
        else:
            left.append(word)
    return options, left


def _check(option: str, setting: str, value: str) -> None:
    """Refuse now what JupyterLab would ignore, or refuse only after the lessons are copied."""
    owner, _, name = setting.rpartition(".")
    if name in ("root_dir", "notebook_dir"):
        raise ValueError(f"Name the folder as in `irislab lab DIR`, and not with {option}.")
    classes: list[type[Configurable]] = [
        Application,
        serverapp.ServerApp,
        labapp.LabApp,
        *serverapp.ServerApp.classes,
    ]
    traits = {cls.__name__: cls.class_traits(config=True) for cls in classes}
    traits["LabApp"] = traits["ServerApp"] | traits["LabApp"]  # it passes these on
    if owner not in traits:  # it may be an extension's
        return
    if name not in traits[owner]:
        raise ValueError(f"JupyterLab has no option {option}.")
    trait = traits[owner][name]
    if isinstance(trait, Bool | Enum | Float | Int):
        try:
            trait.validate(None, trait.from_string(value))
        except (TraitError, ValueError):
            raise ValueError(f"{option} needs {trait.info()}, not {value!r}.") from None
