// Lights up every word, node and edge of an item that shares a node with the one pointed at.
"use strict";

let pointed = null;
let lit = [];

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
  const [top, bottom] = [Math.max(frame.top, 0), Math.min(frame.bottom, innerHeight)];
  if (box.top < top || box.bottom > bottom) {
    pane.scrollTop += (box.top + box.bottom - top - bottom) / 2;
  }
  if (box.left < frame.left || box.right > frame.right) {
    pane.scrollLeft += (box.left + box.right - frame.left - frame.right) / 2;
  }
}

function point(element) {
  if (linked(element) === pointed) return;
  pointed = linked(element);
  light(pointed ?? linked(document.activeElement));
}

document.addEventListener("pointerover", (event) => point(event.target));
document.addEventListener("pointerout", (event) => point(event.relatedTarget));
document.addEventListener("focusin", (event) => light(linked(event.target)));
document.addEventListener("focusout", () => light(pointed));
