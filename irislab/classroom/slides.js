// A plugin for RISE's page: marks the code to be shown, takes over the keys, and runs the lesson.

const STYLE = new URL("slides.css", document.currentScript.src);
const MOVES = {
  ArrowRight: "next",
  PageDown: "next",
  " ": "next",
  ArrowLeft: "prev",
  PageUp: "prev",
};

// A slider, a fold and the notebook would each act on these keys too, so they never see them.
function turn(event) {
  const typing = event.target.closest(".cm-editor, input, [contenteditable=true]");
  if (!(event.key in MOVES) || event.altKey || event.ctrlKey || event.metaKey) return;
  if (typing && !event.key.startsWith("Page")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  document.activeElement.blur();
  const method = event.shiftKey ? "prev" : MOVES[event.key];
  postMessage(JSON.stringify({ method }), location.origin); // reveal.js listens for these
}

async function present(app) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: STYLE });
  document.body.append(link);
  addEventListener("keydown", turn, true);
  while (!document.querySelector(".reveal.ready")) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  window.jupyterapp = app; // as JupyterLab can, for the browser tests
  const { content, sessionContext } = app.shell.currentWidget;
  const cells = content.widgets.filter((cell) => cell.model.type === "code");
  for (const cell of cells) {
    const { exercise, slideshow } = cell.model.metadata;
    cell.toggleClass("irislab-code", slideshow?.code ?? Boolean(exercise));
  }

  // JupyterLab's side panel and the speaker's view are frames, which only show what is stored.
  if (window === window.top) {
    document.body.dataset.lesson = "running";
    await sessionContext.ready;
    // Unlike Run All, this leaves the selection alone, and so the slide.
    await Promise.allSettled(cells.map((cell) => cell.constructor.execute(cell, sessionContext)));
    document.body.dataset.lesson = "run";
  }
}

// The form in which JupyterLab's applications expect an extension.
const plugin = { id: "irislab:slides", autoStart: true, activate: (app) => void present(app) };
window._JUPYTERLAB ??= {};
window._JUPYTERLAB.irislab = { init() {}, get: async () => () => plugin };
