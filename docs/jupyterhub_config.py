"""A JupyterHub for one class. docs/teaching.md says how to use it."""

c = get_config()  # noqa: F821 (JupyterHub provides it)

c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.Authenticator.allowed_users = {"student1", "student2"}  # accounts on this machine

# Each login adds any missing lessons to the student's own folder, and overwrites nothing.
c.Spawner.cmd = ["sh", "-c", "irislab lab --copy-only && exec jupyterhub-singleuser"]
c.Spawner.default_url = "/lab/tree/irislab-course/00_tour.ipynb"
c.Spawner.environment = {"OPENBLAS_NUM_THREADS": "1"}  # the matrices are too small for more
