// The screen stays on while a game is in play. A browser lets go whenever the page is hidden.

let lock = null;

async function follow() {
  const isWanted = Boolean(document.querySelector(".play[data-in-play]")) && !document.hidden;
  if (isWanted && !lock) {
    const asked = lock = navigator.wakeLock?.request("screen").catch(() => null);
    const held = await asked;
    const forget = () => { if (lock === asked) lock = null; };
    if (held) held.addEventListener("release", forget);
    else forget();
  } else if (!isWanted) (await lock)?.release();
}

// Safari grants it only just after a tap.
for (const name of ["lg:page", "visibilitychange", "click"]) document.addEventListener(name, follow);
