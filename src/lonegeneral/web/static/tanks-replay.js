// Plays the map's data-beats, one by one: a bot's whole run of goes, or just your own move.
// The page arrives showing the end, so skipping the replay loses nothing.

const HEX_MS = 130;
const PAUSE_MS = { attempt: 900, move: 180, shot: 1500, news: 1100 };

// Returns a function that skips to the end, and says whether there was much left to see.
export function replay(map, showCaption, done) {
  const beats = JSON.parse(map.dataset.beats);
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (calm || !beats.some((beat) => beat.tank)) return done(), () => false;

  const tankIn = (layer, name) => [...map.querySelectorAll(`${layer} .placed-tank`)].find((e) => e.dataset.tank === name);
  const tracers = [...map.querySelectorAll(".tracer")];
  const waiting = new Set([...tracers, ...beats.map((beat) => tankIn("#tanks-layer", beat.tank)).filter(Boolean)]);
  let next = 0;
  let timer;

  function finish() {
    const skipped = timer !== null && beats.length - next > 1;
    if (timer === null) return false;
    clearTimeout(timer);
    timer = null;
    map.classList.remove("replaying");
    for (const part of waiting) part.classList.remove("waiting");
    if (map.isConnected) done();
    return skipped;
  }

  function drive(tank, path) {
    const frames = path.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
    const duration = HEX_MS * (path.length - 1);
    if (duration) tank?.animate(frames, { duration, fill: "forwards", easing: "ease-in-out" });
    return duration;
  }

  function play() {
    if (next === beats.length || !map.isConnected) return finish();
    const { kind, tank, path } = beats[next];
    const lone = beats.length === 1;
    if (!lone) showCaption(next);
    next += 1;
    const earlier = tankIn("#earlier", tank);
    if (kind === "shot") tracers.shift().classList.replace("waiting", "fired");
    timer = setTimeout(() => {
      if (tank && !beats.slice(next).some((later) => later.tank === tank)) {
        earlier?.remove();
        tankIn("#tanks-layer", tank)?.classList.remove("waiting");
      }
      timer = setTimeout(play, next === beats.length && (lone || kind === "move") ? 0 : PAUSE_MS[kind]);
    }, kind === "move" ? drive(earlier, path) : 200);
  }

  map.classList.add("replaying");
  for (const part of waiting) part.classList.add("waiting");
  play();
  return finish;
}
