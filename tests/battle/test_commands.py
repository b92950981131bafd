import pytest

ARMIES = ("vigil-250", "moths-250")
LIST = """++ Yard Dogs [GF 300pts] ++

Mutts [5] Q4+ D5+ | 100pts | Gnash
5x Rifle (24", A1)

Wagon [1] Q4+ D2+ | 200pts | Tough(9)
Cannon (30", A2, AP(2))
"""


def test_an_original_battle_prints_every_soldiers_dice_and_they_give_its_result(cli):
    for seed in range(8):
        sides = cli.json("battle", *ARMIES, "--rules", "original", "--seed", seed)["sides"]
        for side, enemy in (sides, sides[::-1]):
            hits = sum(
                s["attack_die"] + enemy["attack_modifier"] > s["quality"] for s in enemy["soldiers"]
            )
            exposed = [
                s
                for s in side["soldiers"]
                if s["defense_die"] + side["defense_modifier"] <= s["defense"]
            ]
            assert sum(len(s["death_dice"]) for s in exposed) == (hits if exposed else 0)
            for soldier in side["soldiers"]:
                worst = min(soldier["death_dice"], default=7)
                fate = (
                    "dead" if worst <= side["death_rate"] else "injured" if worst < 7 else "unhurt"
                )
                assert soldier["fate"] == fate


def test_a_one_off_battle_is_the_saved_one_with_the_same_seed(cli):
    once = cli.json("battle", *ARMIES, "--seed", 4)
    assert set(once["sides"][0]["soldiers"][0]) == {"name", "quality", "defense", "fate"}
    cli.json("new", "battle", "raid", *ARMIES, "--seed", 4)
    saved = cli.json("auto", "raid")
    assert saved["result"] == once["sides"][once["winner"]]["name"]
    for ours, theirs in zip(saved["state"]["sides"], once["sides"], strict=True):
        assert (ours["combat"], ours["rp"]) == (theirs["combat"], theirs["rp"])
        assert ours["dead"] == sum(soldier["fate"] == "dead" for soldier in theirs["soldiers"])


def test_real_dice_are_asked_for_each_armys_2d6_and_the_player_may_choose_for_both(cli):
    cli.json(
        "new",
        "battle",
        "raid",
        *ARMIES,
        "--real-dice",
        "--doctrine",
        "player",
        "--rules",
        "original",
    )
    asked = [
        cli.json("answer", "raid", answer)["prompt"]["id"]
        for answer in ("go", "4,4", "total:8", "attack", "defense", "go")
    ]
    assert asked == ["recon_roll", "recon_roll", "recon", "recon", "fight", "combat_roll"]
    assert "cannot show 7" in cli.refused("answer", "raid", "7,1")


def test_a_list_on_standard_input_can_fight_itself_and_the_sides_are_told_apart(cli):
    sides = cli.json("battle", "-", "-", stdin=LIST)["sides"]
    assert [side["name"] for side in sides] == ["Yard Dogs", "Yard Dogs II"]
    assert len({soldier["name"] for side in sides for soldier in side["soldiers"]}) == 12


def test_tough_under_original_is_warned_of_without_spoiling_the_json(cli):
    ran = cli("battle", "-", "moths-250", "--rules", "original", "--json", stdin=LIST)
    assert "Yard Dogs has Tough models (Wagon)" in ran.err
    assert ran.out.startswith("{")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--rules", "orignal"), 'Did you mean "original"'),
        (("--set", "success"), "KEY=VALUE"),
        (("--set", "success=maybe"), "above or meets"),
        (("--doctrine", "rash"), "steady, aggressive, defensive or player"),
    ],
)
def test_a_bad_set_up_starts_no_game(cli, flags, message):
    assert message in cli.refused("new", "battle", "raid", *ARMIES, *flags)
    assert "raid" in cli.refused("show", "raid")


def test_traits_lists_composed_names_and_those_without_effect(cli):
    effects = {trait["name"]: trait["effect"] for trait in cli.json("traits")}
    assert effects["Furious"] == "In melee, a 6 to hit adds 1 hit."
    assert effects["Shred in Melee Aura"].startswith("For its whole squad: in melee")
    assert effects["Unique"] is None


def test_a_mapping_changes_new_battles_and_leaves_saved_ones_alone(cli):
    cli.json("new", "battle", "before", "-", "moths-250", "--seed", 1, stdin=LIST)
    assert cli("traits", "--map", "Gnash=Scout").code == 0
    cli.json("new", "battle", "after", "-", "moths-250", "--seed", 1, stdin=LIST)
    before, after = (
        cli.json("answer", name, "go")["state"]["sides"][0] for name in ("before", "after")
    )
    assert after["recon"] == before["recon"] + 1


def test_enter_plays_a_whole_battle_in_the_terminal(cli):
    cli.json("new", "battle", "raid", *ARMIES, "--seed", 15)
    ran = cli("play", "raid", stdin="/odds\n" + "\n" * 6 + "/why\n/rolls\n/soldiers\n/tables\nq\n")
    for shown in ("Forecast: you win", "holds the field", "To hit", "Downed", "7–9"):
        assert shown in ran.out
    assert cli.json("show", "raid")["result"]


def test_conceding_before_the_fight_gives_the_enemy_the_field(cli):
    cli.json("new", "battle", "raid", *ARMIES, "--seed", 4)
    cli.json("answer", "raid", "go")
    ended = cli.json("do", "raid", "concede")
    assert (ended["result"], ended["prompt"], ended["state"]["winner"]) == ("Moth Flight", None, 1)
    assert "Vigil Patrol conceded, and left the field" in cli("report", "raid").out
    assert cli.json("undo", "raid")["result"] is None


def test_a_player_who_chooses_for_both_can_concede_for_either(cli):
    cli.json("new", "battle", "raid", *ARMIES, "--doctrine", "player")
    assert cli.json("do", "raid", "concede", "moth flight")["result"] == "Vigil Patrol"


def test_a_renamed_soldier_keeps_the_new_name_in_every_line_and_the_same_dice(cli):
    once = cli.json("battle", *ARMIES, "--seed", 4)
    soldiers = [soldier for side in once["sides"] for soldier in side["soldiers"]]
    dead = [soldier["name"] for soldier in soldiers if soldier["fate"] == "dead"]
    cli.json("new", "battle", "raid", *ARMIES, "--seed", 4)
    assert "Another soldier" in cli.refused("do", "raid", "rename", dead[0], dead[1].upper())
    for n, name in enumerate(dead):
        cli.json("do", "raid", "rename", name, f"Nobby {n}")
    assert cli.json("auto", "raid")["state"]["winner"] == once["winner"]
    report = cli("report", "raid").out
    assert [report.count(name) for name in dead] == [1] * len(dead)
    assert report.count("buried Nobby") + report.count("reclaimed Nobby") >= 2


def test_a_fair_enemy_stands_in_for_the_second_army(cli):
    sides = cli.json("battle", "vigil-250", "--fair", "--seed", 1)["sides"]
    assert sides[1]["soldiers"] and sides[1]["name"] != "Vigil Patrol"
    assert "--fair" in cli.refused("battle", "vigil-250")
    assert "--fair" in cli.refused("new", "battle", "raid", *ARMIES, "--fair")
