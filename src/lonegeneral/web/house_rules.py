"""The fields of `battle/house_rules.html`."""

from lonegeneral.rules.battle.options import HOUSE_RULES, Options, read_options
from lonegeneral.web.forms import Form
from lonegeneral.web.render import TEMPLATES

TEMPLATES.globals["HOUSE_RULES"] = HOUSE_RULES


def house_rule_fields(options: Options) -> dict[str, str]:
    """What `read_house_rules` would read as these options."""
    return {"rules": options.preset} | {f"set-{k}": value for k, value in options.changes.items()}


def read_house_rules(form: Form, prefix: str = "") -> Options:
    """The preset, with each house rule that was not left as the preset has it."""
    typed = {key: form.text(f"{prefix}set-{key}") for key in HOUSE_RULES}
    changes = {key: value for key, value in typed.items() if value}
    return read_options(form.text(f"{prefix}rules", "refined"), changes)
