from lonegeneral.art.tracks import attempt_dice_svg
from lonegeneral.story import blocks
from tests.tracks.games import TracksGame


def test_the_report_counts_each_side_and_follows_a_model_through_a_new_name():
    game = TracksGame().answer("Anvil 2H 3 1/2").do("rename", "Anvil", "Axe")
    game.answer("Cobra 9S 2/0 Dingo 8S 1/0 Brick 7S 1/0 Cobra 6S 0/2 Axe 3H 2 2/0")
    game.do("remove", "Cobra").do("concede", "Blue")
    report = game.teller.report(game.steps, [])
    sides, red, blue = (block.rows for block in report if isinstance(block, blocks.Table))
    assert report[0].text.startswith("Conceded by Blue. Victory to Red. Red: 2 of 2 models left.")
    captions = [block.caption for block in report if isinstance(block, blocks.Picture)]
    assert captions[0].endswith("Axe and Brick.")
    assert ["Mean dice chosen", "2.5", "–"] in sides
    assert ["Actions that average dice would earn", "3.0", "2.8"] in sides
    assert ["Axe", "2", "3", "1"] in red
    assert ["Cobra, removed in turn 2", "2", "2", "1"] in blue


def test_a_rename_to_the_same_name_is_not_told():
    game = TracksGame().do("rename", "Anvil", "Anvil")
    assert [game.teller.tell(event) for event in game.steps[-1].events] == [[]]


def test_the_drawing_of_five_dice_says_what_became_of_each():
    drawing = attempt_dice_svg(TracksGame().answer("Anvil 7S 5,2,3,7,6").state.field.last)
    assert "5: action; 2 with a d10 of 7: discarded; 3 with a d10 of 6: failure" in drawing
