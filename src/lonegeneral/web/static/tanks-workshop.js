// Prices a platoon or a design as its form changes. The server does the sums.

let asking = new AbortController();

document.addEventListener("change", async ({ target }) => {
  const form = target.closest("form[data-priced]");
  if (!form) return;
  asking.abort();
  asking = new AbortController();
  const body = new URLSearchParams([...new FormData(form), ["preview", "1"]]);
  try {
    const response = await fetch(form.getAttribute("action"), { method: "POST", body, signal: asking.signal });
    const priced = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const part of form.querySelectorAll("[data-live]")) {
      part.replaceChildren(...(priced.getElementById(part.id)?.childNodes ?? []));
    }
  } catch {
    // A later change has taken over, or the server is away; storing the form says which.
  }
});
