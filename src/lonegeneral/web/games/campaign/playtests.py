"""Starting a playtest of any kind of campaign."""

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.lab.campaign.playtest import PLAYERS
from lonegeneral.play import campaign
from lonegeneral.web.forms import Form
from lonegeneral.web.render import store_of
from lonegeneral.web.slow import start_job


def start_playtest(request: Request, wanted: campaign.AnyRequest, form: Form) -> Response:
    games = form.number("games", "the number of campaigns", 1, campaign.MAX_PLAYTEST_GAMES)
    campaign.check_playtest(wanted, games)
    policy = form.text("policy", "best")
    policies = list(PLAYERS) if policy == "both" else [campaign.read_policy(policy)]
    job = (campaign.playtest_job, store_of(request).home, wanted, games, form.seed(), policies)
    return start_job(request, f"Campaigns of {wanted.name}", *job)
