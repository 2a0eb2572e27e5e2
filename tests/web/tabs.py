"""Background tabs. Playwright keeps every page in sight and in focus, so a script says otherwise,
and notes the real sounds and notifications that the page makes."""

from tests.support.waiting import PATIENCE

SCRIPT = """
  window.told = {hidden: false, notes: 0, notifications: []};
  Object.defineProperty(document, 'hidden', {get: () => told.hidden});
  document.hasFocus = () => !told.hidden;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { told.notes += 1; start.call(this, at) };
  window.Notification &&= class extends Notification {
    constructor(...given) { super(...given); if (this.title) told.notifications.push(this) }
  };
"""


async def observed(visitor, address):
    await visitor.page.context.add_init_script(SCRIPT)
    return await visitor.open(address)


async def hide(visitor, hidden=True):
    await visitor.page.evaluate(
        "(hidden) => { told.hidden = hidden;"
        " document.dispatchEvent(new Event('visibilitychange', {bubbles: true})) }",
        hidden,
    )


async def notes(*tabs):
    return sum([await tab.page.evaluate("told.notes") for tab in tabs])


async def notifications(*tabs):
    titles = "told.notifications.map(({title}) => title)"
    return [title for tab in tabs for title in await tab.page.evaluate(titles)]


async def stop_time(visitor):
    """From now on the page's timers run only when the test says so."""
    now = await visitor.page.evaluate("Date.now() / 1000")
    await visitor.page.clock.pause_at(now + PATIENCE)  # It cannot pause in the past.
