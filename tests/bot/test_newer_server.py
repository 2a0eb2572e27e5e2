"""`noughts bot`, given values that it does not know."""

from tests.support.relay import NEW_VALUES, Relay


async def test_a_bot_plays_and_reports_a_game_with_unknown_values(world, server, bot):
    relay = await Relay.start(world, server, NEW_VALUES | {("reason", "rules"): "agreed"})
    process = await bot("easy", relay, "--variant", "classic", "--games", "1")
    assert await process.ended() == 0
    assert "classic against" in process.log and "(oracle, " in process.log
