for (const choice of document.querySelectorAll(".controls select")) {
  const section = choice.closest("section");
  choice.addEventListener("change", () => {
    const isAll = choice.selectedIndex === 0;
    for (const part of section.querySelectorAll("[data-system]")) {
      part.hidden = !isAll && part.dataset.system !== choice.value;
    }
    for (const group of section.querySelectorAll(".group")) {
      group.hidden = !group.querySelector("[data-system]:not([hidden])");
    }
    for (const folded of isAll ? [] : section.querySelectorAll(".group:not([hidden]) details")) {
      folded.open = true;
    }
  });
}
