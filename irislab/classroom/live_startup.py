"""The live site's kernel runs this as it starts, in the namespace of the student's cells."""


def _start() -> None:
    import importlib
    import logging
    import os
    import sys

    from IPython import get_ipython

    # Pyodide's matplotlib lists its fonts at every start, and would say so in a red box.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    events = get_ipython().events
    # Here a folder's date never changes, so `import` would not look again for a new file.
    events.register("pre_run_cell", lambda _: importlib.invalidate_caches())

    def warn(_: object) -> None:
        events.unregister("pre_run_cell", warn)
        print(
            "Here Python cannot reach the files in the file browser. It will not find your",
            "my_network.py or a table that you upload, and a file that it saves will not last.",
            "All else works. For files, the site's address must begin with https:// (or be",
            "localhost), and the window must not be a private one.",
            sep="\n",
            file=sys.stderr,
        )

    if not os.path.isdir("/drive"):  # where JupyterLite puts the files, if the browser lets it
        events.register("pre_run_cell", warn)


if __name__ == "__main__":
    _start()
    del _start
