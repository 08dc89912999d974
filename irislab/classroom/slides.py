"""A Jupyter server extension that adds slides.js and slides.css to RISE's slideshows."""

from pathlib import Path

from jupyter_server.base.handlers import FileFindHandler, path_regex
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from jupyterlab_rise.app import RiseHandler


class SlidesHandler(RiseHandler):
    def get_page_config(self, notebook_path: str | None = None) -> dict:
        config = super().get_page_config(notebook_path)
        ours = {"name": "irislab", "load": "slides.js", "extension": "plugin"}
        config["federated_extensions"].append(ours)
        return config


def _load_jupyter_server_extension(server: ServerApp) -> None:
    # Extensions load in alphabetical order, so these handlers come before JupyterLab's and RISE's.
    page = url_path_join(server.base_url, f"rise{path_regex}")
    files = url_path_join(server.base_url, r"lab/extensions/irislab/(slides\.(?:js|css))")
    folder = {"path": str(Path(__file__).parent), "no_cache_paths": ["/"]}
    server.web_app.add_handlers(
        ".*$", [(page, SlidesHandler, {"name": "rise"}), (files, FileFindHandler, folder)]
    )
