"""Coverage-guided fuzzing of the readers. Each may give a value or our own error, and no more.

    pip install atheris
    python -m scripts.fuzz lists|content|saves [SECONDS]

Half the mutations are libFuzzer's own, on bytes. The rest change one value or line, so that
inputs get past the parser. A failing input is written to the current folder.
"""

import json
import random
import re
import shutil
import sys
import tempfile
from contextlib import suppress
from itertools import islice
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["lonegeneral"]):
    from lonegeneral.armies.reading import read_army
    from lonegeneral.armies.writing import write_army
    from lonegeneral.codec import dump
    from lonegeneral.content.factions import find_faction
    from lonegeneral.content.files import BUILT_IN
    from lonegeneral.engine.errors import LoneGeneralError
    from lonegeneral.engine.runner import Runner
    from lonegeneral.play import battle, campaign, pool, tanks, tracks
    from lonegeneral.play.armies import find_army
    from lonegeneral.play.catalog import GAME_KINDS
    from lonegeneral.play.playable import playable_for
    from lonegeneral.play.reports import report
    from lonegeneral.play.session import Session
    from lonegeneral.saves.rows import to_json
    from lonegeneral.saves.store import Store
    from lonegeneral.story.journal import entries
    from scripts.harness import SAMPLES, exported, fill_shelves, imported, new_game

    for kind in GAME_KINDS.values():
        kind.rules(), kind.teller()

ODD = [0, -1, 1, 2, 7, 101, 10**9, 2**63, 0.5, "", "x", "{x}", "{", "\ud800", True, None, [], {}]
LISTS = Path(__file__).parents[1] / "tests" / "armies" / "lists"
STEPS_PLAYED = 40


def pool_game(store, **chosen):
    return "pool", pool.setup(store=store, **chosen)


def setting_game(store, setting):
    names = [name for name, s in pool.scenarios(store).items() if s.setting == setting]
    return pool_game(store, scenario=names[0])


def battle_game(store, faction):
    army = find_faction(faction, store.content).armies[0]
    return "battle", battle.setup(store, army, find_army(store, "vigil-250"))


def campaign_game(store, _):
    plan = campaign.CampaignRequest(find_army(store, "vigil-250"), settings={"matching": "off"})
    return "campaign", campaign.campaign_setup(store, plan, 1)


# For each topic, a game that uses the file: content that loads must also play.
TOPICS = {
    "traits": lambda store, _: battle_game(store, "moths"),
    "factions": battle_game,
    "events": campaign_game,
    "campaign": campaign_game,
    "settings": setting_game,
    "pool-scenarios": lambda store, name: pool_game(store, scenario=name),
    "warbands": lambda store, name: pool_game(store, warband=name, enemy=name),
    "forces": lambda store, name: ("tracks", tracks.named(store, name)),
    "tanks": lambda store, name: ("tanks", tanks.tanks_setup(store, name)),
}


def play(kind, setup):
    playable = playable_for(kind, to_json(dump(setup)))
    runner = Runner(playable.rules, 1)
    steps = [runner.start()]
    steps += islice(runner.play_out(steps[0]), STEPS_PLAYED)
    list(entries(playable.teller, ((0, event) for step in steps for event in step.events)))
    playable.teller.report(steps, [])


def lists(store):
    def target(data):
        write_army(read_army(data).army)

    return target, [path.read_bytes() for path in LISTS.iterdir()]


def content(store):
    def target(data):
        name, _, text = data.partition(b"\n")
        if name not in names:
            return
        path = store.content / name.decode()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text)
        try:
            play(*TOPICS[path.parent.name](store, path.stem))
        finally:
            path.unlink()

    names = {f"{p.parent.name}/{p.name}".encode(): p for p in BUILT_IN.glob("*/*.toml")}
    seeds = [name + b"\n" + path.read_bytes() for name, path in names.items()]
    for seed in seeds:
        target(seed)  # ours must pass without even an error of our own
    return target, seeds


def saves(store):
    def target(data):
        shutil.rmtree(store.home, ignore_errors=True)
        for header in imported(Store(store.home), data, renumber=True, skip_damaged=True).games:
            report(Session.with_id(store, header.id), "html")

    fill_shelves(store)
    seeds = [exported(store)]
    for sample, arguments in SAMPLES.items():
        game = new_game(store, sample, arguments.replace("750", "250"), 1)
        while not game.over and game.last.number < 7:
            game.act(game.runner.suggest(game.last))
        seeds.append(exported(store, game))
    return target, seeds


def mutate(data, max_size, seed):
    chance = random.Random(seed)
    if (chance.random() < 0.5 and not data.startswith(b'{"format"')) or chance.random() < 0.1:
        return atheris.Mutate(data, max_size)
    try:
        return json.dumps(changed(json.loads(data), chance)).encode()[:max_size]
    except (ValueError, RecursionError):
        return changed_text(data, chance)[:max_size]


def changed(root, chance):
    """A JSON value with one part of it replaced, dropped or repeated."""
    places, waiting = [], [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, dict | list):
            keys = list(node) if isinstance(node, dict) else range(len(node))
            places += [(node, key) for key in keys]
            waiting += [node[key] for key in keys]
    if places:
        (node, key), (other, other_key) = chance.choices(places, k=2)
        way = chance.random()
        if way < 0.2:
            del node[key]
        else:
            node[key] = json.loads(
                json.dumps(other[other_key] if way < 0.4 else chance.choice(ODD))
            )
    return root


def changed_text(data, chance):
    parts = list(re.finditer(rb'\d+|"[^"\n]*"|\[[^\[\]\n]*\]|(?<=\n)[^\n]+\n', data))
    if chance.random() < 0.7:
        parts = list(re.finditer(rb'\d+|"[^"\n]*"|(?<== )\[[^\[\]]*\]', data))
    if not parts:
        return data
    part, other = chance.choices(parts, k=2)
    new = chance.choice([other[0], b"", json.dumps(chance.choice(ODD)).encode()])
    return data[: part.start()] + new + data[part.end() :]


def main(reader, seconds="240"):
    folder = Path(tempfile.mkdtemp(prefix="lonegeneral-fuzz-"))
    target, seeds = {"lists": lists, "content": content, "saves": saves}[reader](
        Store(folder / "home")
    )
    (folder / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (folder / "corpus" / str(number)).write_bytes(seed)

    def one_input(data):
        with suppress(LoneGeneralError):
            target(data)

    flags = [f"-max_total_time={seconds}", "-timeout=20", "-max_len=400000"]
    atheris.Setup([sys.argv[0], str(folder / "corpus"), *flags], one_input, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
