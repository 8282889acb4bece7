"""Takes the place of the page's core in the engine's tests, which need Python to hang, raise or fill its memory."""

import json

events = []


def warm_up():
    events.append("warm-up")


def handle(request, data):
    expression = json.loads(request)["evaluate"]
    events.append(expression)
    return json.dumps(eval(expression, {"data": data, "events": events}))
