"""Leaderboards and profiles."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.web.crowd import named, rated_game, same_player
from tests.web.test_every_view import inspect
from tests.web.test_newer_server import rewrite_frames

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_leaderboard_updates_itself_around_the_pointer_and_the_focus(visit, world):
    server = await world.server(widen_time=0.001)
    eve = await visit(on=server, name="Eve")
    await eve.page.clock.install()
    await eve.open("/leaderboard/Misere")
    await expect(eve.page.get_by_label("Game")).to_have_value("misere")
    await expect(eve.page.get_by_text("Nobody is ranked here yet.")).to_be_visible()
    ada, bob, cy = [await named(world, server, name) for name in ("Ada", "Bob", "Cy")]
    herself = await same_player(world, server, eve)
    for _ in range(10):
        await rated_game(bob, ada, "misere")
        await rated_game(ada, bob, "misere")
    await rated_game(cy, herself, "misere")
    await eve.page.clock.run_for(4000)
    rows = eve.page.locator("tbody tr")
    await expect(rows).to_contain_text(
        ["Ada", "Bob", "Provisional.", "Cy", f"Eve guest {herself.id[:4]} You"]
    )

    await rows.nth(3).get_by_role("link").focus()
    await rows.nth(4).get_by_role("link").hover()
    for _ in range(2):
        await rated_game(herself, cy, "misere")
    await eve.page.clock.run_for(4000)
    await expect(eve.page.locator(".you .rank")).to_have_text("3")
    await expect(rows.nth(4)).to_contain_text("Eve")
    await eve.page.mouse.move(0, 0)
    await expect(rows).to_contain_text(["Ada", "Bob", "Provisional.", "Eve", "Cy"])
    await expect(rows.nth(4).get_by_role("link")).to_be_focused()
    await inspect(eve)

    await eve.open("/leaderboard/misere?page=3")
    await expect(eve.page.locator(".empty")).to_contain_text("past the end. The list has 4 players")


async def test_a_profile_charts_each_variant_and_back_returns_to_the_same_place(visit, world):
    server = await world.server(widen_time=0.001)
    ada, bob = await named(world, server, "Ada"), await named(world, server, "Bob")
    only = await rated_game(bob, ada, "wild")
    games = [await rated_game(*((ada, bob) if n % 3 else (bob, ada))) for n in range(30)]
    points = (await ada.ok("rating_history"))["points"]
    eve = await visit(f"/player/{ada.id}", on=server, has_touch=True)
    slider, figure = eve.page.get_by_role("slider"), eve.page.locator(".figure strong")
    replay = eve.page.locator(".chart").get_by_role("link", name="Replay")
    await expect(figure).to_have_text(str(points[-1]["rating"]))
    await slider.press("ArrowLeft")
    said = re.compile(rf"{points[-2]['rating']}, up {points[-2]['change']}\. Game 29 of 30")
    await expect(slider).to_have_attribute("aria-valuetext", said)
    surface = eve.page.locator(".surface")
    await surface.tap(position={"x": (await surface.bounding_box())["width"] / 3, "y": 20})
    await expect(replay).to_have_attribute("href", f"/replay/{games[9]}")
    await inspect(eve)
    await eve.select("Rating over time", "Wild")
    await expect(replay).to_have_attribute("href", f"/replay/{only}")
    await expect(slider).to_have_accessible_description(
        re.compile(f"From 1500 to {points[0]['rating']} in 1 game")
    )

    await eve.press("Older games")
    oldest = eve.page.locator(".history a").nth(30)
    await oldest.scroll_into_view_if_needed()
    place = await oldest.bounding_box()
    await oldest.click()
    await expect(eve.page.get_by_role("heading", level=1)).to_contain_text("Replay")
    await eve.page.go_back()
    await expect(oldest).to_be_in_viewport()
    assert await oldest.bounding_box() == pytest.approx(place, abs=1)
    await expect(eve.page.get_by_label("Rating over time")).to_have_value("wild")


async def test_a_chart_of_500_games_over_months_keeps_its_labels_apart(visit):
    points = [
        {"variant": "classic", "game": "g", "time": 1.75e9 + n * 6e4, "rating": 900 + n * 3}
        for n in range(500)
    ]

    def lengthen(frame):
        message = json.loads(frame)
        if "points" in message:
            message["points"] = [point | {"change": 3} for point in points]
        return [json.dumps(message)]

    eve = await visit(name="Eve", viewport={"width": 360, "height": 640})
    await rewrite_frames(eve, lengthen)
    await eve.open("/player")
    await expect(eve.page.locator(".rating-axis span")).to_have_text(
        ["500", "1000", "1500", "2000", "2500"]
    )
    dates = eve.page.locator(".date-axis span")
    await expect(dates).to_contain_text(["2025", "2025", "2026"])
    first, middle, last = [await label.bounding_box() for label in await dates.all()]
    assert first["x"] + first["width"] < middle["x"] < last["x"] - middle["width"]


async def test_an_engine_has_one_profile_under_both_its_names(visit, world):
    server = await world.server(computer_wait=0)
    ada = await world.raw(server)
    await ada.ok("seek", variants=["classic"], computer=True)
    game = (await ada.expect("seek_ended"))["game"]
    state = await ada.state(game, status="playing")
    seat = [player["id"] for player in state["seats"]].index(ada.id)
    state = await ada.state(game, turn=seat)
    await ada.play(game, *state["legal"][0][:2])
    await ada.state(game, seq=state["seq"] + 2)
    await ada.ok("resign", game=game)
    engine = state["seats"][1 - seat]
    eve = await visit(f"/player/{engine['id'].removeprefix('engine:')}", on=server)
    await expect(eve.page.get_by_role("heading", level=1)).to_have_text(f"{engine['name']} AI")
    await expect(eve.page.locator("tbody td.count")).to_have_text(["1", "0", "0"])
    await expect(eve.page.locator(".history li")).to_contain_text(["Won"])
