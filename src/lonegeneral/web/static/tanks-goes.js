// The replay of a battle: each go is played out on the map, and its captions come as it does.
import { replay } from "./tanks-replay.js";

let map;

function arrive() {
  if (document.getElementById("map") === map) return;
  map = document.getElementById("map");
  const captions = [...document.querySelectorAll(".captions .strip")];
  const showUpTo = (last) => {
    for (const [n, caption] of captions.entries()) caption.hidden = n > last;
    captions[last]?.scrollIntoView({ block: "nearest" });
  };
  if (map) map.addEventListener("click", replay(map, showUpTo, () => showUpTo(Infinity)));
}

document.addEventListener("lg:page", arrive);
arrive();
