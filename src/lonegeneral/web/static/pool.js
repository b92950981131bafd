// Deck and Pool: puts the advisor's figures on the dice buttons, and keeps a house rule's parts matched.

document.addEventListener("lg:loaded", ({ target }) => {
  for (const pick of target.querySelectorAll(".advice data")) {
    const button = document.querySelector(`.dock .dice-pad [name=answer][value="${pick.value}"]`);
    const inSheet = document.querySelector(`#more-dice [name=answer][value="${pick.value}"]`);
    const best = "best" in pick.dataset;
    const more = best && !button && document.querySelector("[data-open=more-dice]");
    for (const marked of [button, inSheet, more].filter(Boolean)) {
      marked.querySelector(".win").textContent = marked === more ? `★ ${pick.value} dice` : pick.textContent;
      marked.classList.toggle("primary", best);
    }
  }
});

const houseRule = document.getElementById("house-rule");
if (houseRule) {
  const { when, effect } = houseRule.elements;
  const match = () => {
    const options = [...effect.options];
    for (const option of options) option.disabled = !option.dataset.fits.split(" ").includes(when.value);
    if (effect.selectedOptions[0].disabled) effect.value = options.find((option) => !option.disabled).value;
  };
  when.addEventListener("change", match);
  match();
}
