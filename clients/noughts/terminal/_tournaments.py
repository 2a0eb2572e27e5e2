"""The list of tournaments: your own, the open and running ones, and the finished ones."""

from functools import partial

from rich.text import Text

from noughts.protocol import events, replies
from noughts.terminal import _palette as palette
from noughts.terminal import _panel as panel
from noughts.terminal import _tournament_words as words
from noughts.terminal._dialogs import Prompt
from noughts.terminal._keys import Key
from noughts.terminal._listing import Listing
from noughts.terminal._names import called
from noughts.terminal._standings import Standings
from noughts.terminal._words import count

_KIND, _STAGE, _TAG = 22, 19, 7


class Tournaments(Listing):
    heading = "Tournaments"
    _listed: replies.Tournaments | None = None

    @property
    def _all(self) -> dict[str, events.TournamentSummary]:
        """The unfinished ones come first, and your own lead each half."""
        listed = self._listed
        every = (*listed.own, *listed.open, *listed.finished) if listed else ()
        return {t.tournament: t for t in sorted(every, key=lambda t: t.status == "over")}

    @property
    def _chosen(self) -> events.TournamentSummary | None:
        return self._all.get(self.list.chosen or "")

    async def read(self) -> None:
        self._listed = await self.session.client.tournaments()

    def keys(self) -> list[Key]:
        keys = []
        if chosen := self._chosen:
            keys.append(Key("enter", "Open", partial(self._open, chosen)))
            if chosen.status != "over" and not self._is_entered(chosen):
                keys.append(Key("j", "Join", self.doing(self._join)))
        return [*keys, Key("c", "Join by code", self._ask_for_code), *super().keys()]

    def rows(self, width: int) -> dict[str, Text]:
        own = {t.tournament for t in self._listed.own} if self._listed else set()
        return {key: self._row(t, width, key in own) for key, t in self._all.items()}

    def about(self) -> Text:
        if not (chosen := self._chosen):
            none = "No tournament is open. If you were given a code, press c."
            return panel.muted(none if self._listed else "")
        winners = ", ".join(map(called, chosen.winners))
        facts = f"{count(chosen.total, 'entrant')} · organised by {called(chosen.organiser)}"
        return panel.lines(
            Text(chosen.name, "bold"),
            panel.muted(words.terms(chosen, self.session.variant(chosen.variant).title)),
            panel.muted(f"{facts} · won by {winners}" if winners else facts),
        )

    def _row(self, tournament: events.TournamentSummary, width: int, is_own: bool) -> Text:
        over, title = tournament.status == "over", self.session.variant(tournament.variant).title
        tag = "entered" if self._is_entered(tournament) else "yours" if is_own else ""
        columns = (
            (tournament.name, palette.MUTED if over else "bold", width - _KIND - _STAGE - _TAG - 3),
            (f"{words.format_title(tournament)} · {title}", palette.MUTED, _KIND),
            (words.progress(tournament), palette.MUTED if over else palette.STRIKE, _STAGE),
            (tag, palette.ACCENT, _TAG),
        )
        return Text(" ").join(panel.cell(Text(text, ink), room) for text, ink, room in columns)

    def _is_entered(self, tournament: events.TournamentSummary) -> bool:
        return any(entry.id == tournament.tournament for entry in self.session.client.entries)

    def _open(self, tournament: events.TournamentSummary) -> None:
        self.app.push_screen(Standings(tournament.tournament))

    async def _join(self) -> None:
        if chosen := self._chosen:
            await self.session.client.join_tournament(chosen.tournament)
            if self.app.screen is self:
                self._open(chosen)

    def _ask_for_code(self) -> None:
        detail = "Type its code, such as 7D2H-Q4W1, or paste its link."
        self.app.push_screen(Prompt("Join a tournament", detail, self.noughts.follow))
