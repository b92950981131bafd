// The editor's forms show only what counts, given what has been picked.
//
//   [data-when="NAME"][data-is]         shown while that field has one of these values
//   [data-follows="NAME"] [data-fits]   the same, for one option. What the file holds stays in view.

function follow({ target }) {
  const valueOf = (part, name) => {
    const field = part.closest("form").elements[name];
    return field.type === "checkbox" ? field.checked : field.value;
  };
  for (const part of document.querySelectorAll("[data-when]")) {
    part.hidden = !JSON.parse(part.dataset.is).includes(valueOf(part, part.dataset.when));
  }
  for (const part of document.querySelectorAll("[data-follows]")) {
    const isChanged = target?.name === part.dataset.follows;
    for (const option of part.querySelectorAll("[data-fits]")) {
      const fits = JSON.parse(option.dataset.fits).includes(valueOf(part, part.dataset.follows));
      const tick = option.querySelector("input");
      if (tick && isChanged && !fits) tick.checked = false;
      if (tick) option.hidden = !fits && !tick.checked;
      else option.disabled = !fits && (isChanged || !option.selected);
    }
    const list = part.querySelector("select");
    if (list?.selectedOptions[0]?.disabled) list.value = [...list.options].find((option) => !option.disabled)?.value;
  }
}

document.addEventListener("change", follow);
document.addEventListener("lg:page", follow);
follow({});
