"""What the page asks of the core. A request's keys are its action's keyword arguments; see web/app/requests.js."""
