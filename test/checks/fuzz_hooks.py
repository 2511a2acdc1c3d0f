"""Steers Schemathesis past the 403s and 404s: the right role's key, and mostly ids that exist."""

import json
import os
import random
import re

import schemathesis

KNOWN = json.loads(os.environ["FUZZ_KNOWN"])
CHOOSE = random.Random(1)


@schemathesis.hook
def before_call(context, case, kwargs):
    roles = case.operation.definition.raw["description"]
    role = "agent" if roles == "Roles: agent." else "admin"
    case.headers["Authorization"] = f"Bearer {KNOWN['keys'][role]}"
    for noun, name in re.findall(r"([\w-]+)/\{(\w+)\}", case.path):
        if noun in KNOWN["ids"] and CHOOSE.random() < 0.8:
            case.path_parameters[name] = CHOOSE.choice(KNOWN["ids"][noun])
    # A long poll would only hold the run up.
    if isinstance(case.query, dict):
        case.query.pop("wait", None)
