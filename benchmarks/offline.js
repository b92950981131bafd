// What benchmarks/offline.py runs inside each page.

// Send these fields with one of the play screen's own forms, and time the answer.
window.timedTap = (fields) => new Promise((resolve) => {
  const form = document.querySelector(".bar form");
  form.replaceChildren(form.elements.once, form.elements.revision);
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat()) form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  const start = performance.now();
  document.addEventListener("lg:page", () => resolve(performance.now() - start), { once: true });
  form.requestSubmit();
});

// In the frame, at a start: tap as soon as the last screen is on show.
if (window.frameElement && localStorage.getItem("first tap")) {
  addEventListener("load", () => setTimeout(async () => {
    const shown = parent.document.getElementById("curtain").hidden ? parent.performance.now() : Infinity;
    const fields = JSON.parse(localStorage.getItem("first tap"));
    localStorage.removeItem("first tap");
    await timedTap(fields);
    Object.assign(parent.document.body.dataset, { shown, took: parent.performance.now() });
  }));
}
