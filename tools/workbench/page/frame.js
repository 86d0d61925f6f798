// Runs inside a result's page. It gives a button to each request that the page offers, which asks the workbench to run it.

/**
 * @param {Element} offer
 * @param {string} label
 */
function buttonFor(offer, label) {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    textContent: label,
  });
  button.addEventListener("click", () =>
    window.parent.postMessage(
      JSON.parse(offer.getAttribute("data-request") ?? ""),
      location.origin,
    ),
  );
  return button;
}

for (const offer of document.querySelectorAll("dt[data-request]")) {
  const purpose = offer.textContent ?? "";
  const label = purpose.startsWith("try")
    ? `T${purpose.slice(1)}`
    : `${purpose.startsWith("the") ? "Open" : "Watch"} ${purpose}`;
  offer.replaceChildren(buttonFor(offer, label));
  offer.nextElementSibling?.remove();
  offer.parentElement?.classList.add("links", "screen");
}

for (const cell of document.querySelectorAll("td[data-request]")) {
  const button = buttonFor(cell, cell.textContent ?? "");
  button.ariaLabel = `${cell.getAttribute("title")}. Open this duel`;
  cell.replaceChildren(button);
}

for (const row of document.querySelectorAll("tr[data-request]")) {
  const cell = Object.assign(document.createElement("td"), { className: "screen" });
  cell.append(buttonFor(row, "Play"));
  row.append(cell);
}

window.addEventListener("message", ({ source, data }) => {
  if (source === window.parent && data === "print") window.print();
});
