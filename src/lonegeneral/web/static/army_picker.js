// The army picker: its menu always shows which army will be used, a pasted list included.

const PASTED = "-";
const FITS_THE_MENU = 34;

function show(picker) {
  const menu = picker.querySelector("select");
  const name = menu.selectedOptions[0]?.textContent ?? "";
  picker.querySelector("[data-by-menu]").disabled = false;
  // A closed menu cuts off the end of a long name, which may be all that tells it from another.
  Object.assign(picker.querySelector("[data-in-full]"), { textContent: name, hidden: name.length <= FITS_THE_MENU });
}

function follow({ target, type, isTrusted }) {
  const picker = target.closest?.(".army-picker");
  if (!picker) return;
  const [menu, text, file] = ["select", "textarea", "[type=file]"].map((part) => picker.querySelector(part));
  // A draft that is put back is not trusted: it says nothing of which was chosen last.
  const typed = target === text && type === "input" && isTrusted;
  if (target === menu) {
    picker.querySelector("details").open = menu.value === PASTED;
  } else if (typed || target === file) {
    if (typed) file.value = "";
    choose(menu, text.value.trim() || file.files.length);
  }
  show(picker);
}

function choose(menu, hasList) {
  if (Boolean(hasList) === (menu.value === PASTED)) return;
  if (hasList) menu.dataset.before = menu.value;
  menu.value = hasList ? PASTED : menu.dataset.before ?? PASTED;
}

const arrive = () => document.querySelectorAll(".army-picker").forEach(show);

document.addEventListener("input", follow, true);
document.addEventListener("change", follow, true);
document.addEventListener("lg:page", arrive);
addEventListener("pageshow", arrive);
arrive();
