// What is wrong with the slide in view, on a screen of 1280 x 720.
(slide) => {
  const faults = new Set();
  const seen = (element) => element.checkVisibility() && !element.closest("mjx-assistive-mml");
  const fit = (box) => {
    if (!box.width || !box.height) return;
    if (box.top < 0 || box.bottom > 720) faults.add("too tall");
    if (box.left < 0 || box.right > 1280) faults.add("too wide");
  };
  let words = 0;
  const texts = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement;
    const shut = parent.matches("details:not([open])");
    if (!text.data.trim() || !seen(parent) || shut) continue;
    const range = new Range();
    range.selectNode(text);
    if (!parent.closest(".cm-content")) fit(range.getBoundingClientRect()); // code wraps
    const size = parseFloat(getComputedStyle(parent.closest("sub, sup")?.parentElement ?? parent).fontSize);
    if (size < 23.99) faults.add(`text of ${size} px`);
    if (parent.closest(".jp-RenderedMarkdown") && !parent.closest("h1, h2, h3, table, code")) {
      words += text.data.match(/\p{L}[\p{L}'’-]*/gu)?.length ?? 0;
    }
  }
  const shapes = [...slide.querySelectorAll("img, table, mjx-math, .cm-editor")].filter(seen);
  for (const shape of shapes) fit(shape.getBoundingClientRect());
  for (const formula of shapes.filter((shape) => shape.matches("mjx-math"))) {
    if (parseFloat(getComputedStyle(formula).fontSize) < 24) faults.add("a small formula");
  }
  if (words > 45) faults.add(`${words} words`);
  if (!shapes.length && !slide.innerText.trim()) faults.add("empty");
  if (slide.querySelector("mjx-merror, [data-mime-type$=stderr]")) faults.add("an error");
  return [...faults];
}
