// A plugin for RISE's page: marks the code to be shown, takes over the keys, and runs the lesson.

const STYLE = new URL("slides.css", document.currentScript.src);
const MOVES = {
  ArrowRight: "next",
  PageDown: "next",
  " ": "next",
  ArrowLeft: "prev",
  PageUp: "prev",
};
const COMMANDS = {
  t: "RISE:notes-open",
  f: "RISE:fullscreenHelp",
  Home: "RISE:firstSlide",
  End: "RISE:lastSlide",
};

// Sliders and folds would act on these keys too, and to the notebook a stray x cuts a cell.
function press(event, app) {
  const { key, target } = event;
  const typing = target.closest(".cm-editor, input, [contenteditable=true], .jp-Dialog");
  if (event.altKey || event.ctrlKey || event.metaKey || (typing && !key.startsWith("Page"))) return;
  if (key.length > 1 && !(key in MOVES || key in COMMANDS)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (key in COMMANDS) app.commands.execute(COMMANDS[key]);
  if (key in MOVES) {
    document.activeElement.blur();
    const method = event.shiftKey ? "prev" : MOVES[key];
    postMessage(JSON.stringify({ method }), location.origin); // reveal.js listens for these
  }
}

async function present(app) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: STYLE });
  document.body.append(link);
  addEventListener("keydown", (event) => press(event, app), true);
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
