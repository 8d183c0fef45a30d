// Lights up every word, node and edge of an item that shares a node with the one pointed at, keeps
// those in view, and zooms the drawings.
"use strict";

const ZOOM_STEP = 1.25;
const LEAST_READABLE = 0.7;

let pointed = null;
let lit = [];
let isTabbing = false; // then the page moves under a resting pointer, which points at nothing

const linked = (element) => element?.closest?.("[data-nodes]") ?? null;

function light(source) {
  for (const element of lit) element.classList.remove("lit");
  lit = [];
  if (!source) return;
  const sharing = source.dataset.nodes
    .split(" ")
    .map((node) => `[data-nodes~="${node}"], [data-ends~="${node}"]`);
  const section = source.closest("section");
  lit = section.querySelectorAll(sharing.join());
  for (const element of lit) element.classList.add("lit");
  for (const pane of section.querySelectorAll(".pane")) {
    if (!pane.contains(source)) reveal(pane, pane.querySelector(".lit[data-nodes]"));
  }
}

// Scrolls the pane alone: scrolling the page would move the word from under the pointer.
function reveal(pane, element) {
  if (!element) return;
  const frame = pane.getBoundingClientRect();
  const box = element.getBoundingClientRect();
  const covered = pane.previousElementSibling?.getBoundingClientRect().bottom ?? 0;
  const top = Math.max(frame.top, covered, 0);
  const bottom = Math.min(frame.top + pane.clientHeight, innerHeight);
  if (box.top < top || box.bottom > bottom) {
    pane.scrollTop += (box.top + box.bottom - top - bottom) / 2;
  }
  if (box.left < frame.left || box.right > frame.left + pane.clientWidth) {
    pane.scrollLeft += (box.left + box.right - frame.left - frame.right) / 2;
  }
}

// The keyboard has no pointer to keep in place, so the page shows the sentence and drawing whole.
function focus(element) {
  const source = linked(element);
  const pane = source?.closest(".pane");
  if (pane && source.matches(":focus-visible")) {
    start(pane.parentElement.querySelector("figure"));
    pane.parentElement.scrollIntoView({ block: "nearest" });
    reveal(pane, source);
  }
  light(source);
}

function point(element) {
  if (isTabbing || linked(element) === pointed) return;
  pointed = linked(element);
  light(pointed ?? linked(document.activeElement));
}

const zoomOf = (figure) => Number(figure.firstElementChild.style.zoom || 1);

// The zoom at which all of the drawing shows.
function fitting(figure) {
  const drawing = figure.firstElementChild;
  const room = parseFloat(getComputedStyle(figure).maxHeight);
  const box = drawing.getBoundingClientRect();
  const width = Math.max(box.width, figure.scrollWidth > figure.clientWidth ? figure.scrollWidth : 0);
  const share = Math.min((figure.offsetWidth - 12) / width, (room - 12) / box.height);
  return Math.min(zoomOf(figure) * share, 1);
}

// Keeps the middle of what shows in the middle.
function zoom(figure, value) {
  const ratio = value / zoomOf(figure);
  const [x, y] = [figure.clientWidth / 2, figure.clientHeight / 2];
  const [left, top] = [(figure.scrollLeft + x) * ratio - x, (figure.scrollTop + y) * ratio - y];
  figure.firstElementChild.style.zoom = value;
  figure.scrollTo(left, top);
}

function start(figure) {
  if (!figure || figure.firstElementChild.style.zoom) return;
  figure.firstElementChild.style.zoom = Math.max(fitting(figure), LEAST_READABLE);
  reveal(figure, figure.querySelector(".said"));
}

function press(button) {
  const figure = button.parentElement.previousElementSibling;
  const now = zoomOf(figure);
  const values = { fit: fitting(figure), in: now * ZOOM_STEP, out: now / ZOOM_STEP, full: 1 };
  zoom(figure, Math.min(Math.max(values[button.dataset.zoom], 0.01), 4));
}

const nearby = new IntersectionObserver(
  (entries) => entries.forEach((e) => e.isIntersecting && start(e.target.querySelector("figure"))),
  { rootMargin: "100%" },
);
for (const section of document.querySelectorAll("section")) nearby.observe(section);

document.addEventListener("click", ({ target }) => target.dataset?.zoom && press(target));
document.addEventListener("keydown", ({ key }) => (isTabbing ||= key === "Tab"));
document.addEventListener("pointerdown", () => (isTabbing = false));
document.addEventListener("pointermove", (event) => {
  isTabbing = false;
  point(event.target);
});
document.addEventListener("pointerover", (event) => point(event.target));
document.addEventListener("pointerout", (event) => point(event.relatedTarget));
document.addEventListener("focusin", (event) => focus(event.target));
document.addEventListener("focusout", () => light(pointed));
