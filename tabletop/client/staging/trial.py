"""Bots play the encounter many times over, to show how hard it is."""

from tabletop.client.dialogs import Dialog
from tabletop.client.play.marks import side_colour
from tabletop.client.widgets import Box, Ui, tone_colour
from tabletop.files.encounters import Encounter
from tabletop.lab.simulation import PlaytestJob
from tabletop.render.colours import ACCENT, BAD, MUTED, TEXT

GAMES = 100
CAVEAT = "Bots play every side, as staged. They don't plan as people do, so take this as a rough guide."


class TrialDialog(Dialog):
    def __init__(self, encounter: Encounter) -> None:
        super().__init__("How hard is it?", 560)
        self.game = encounter.game
        self.job = PlaytestJob(encounter, GAMES, swap=False)

    def close(self) -> None:
        self.job.cancel()
        super().close()

    def body(self, ui: Ui, box: Box) -> None:
        job, results = self.job, self.job.results
        running = job.poll()
        progress = f"{job.done} of {job.total} games" if job.done or not running else "Starting the bots…"
        ui.progress(box.row(22, 12), job.done / job.total, ACCENT, progress)
        rates = results.win_rates
        for team, share in rates.items():
            side = next((name for name in self.game.setup.by_name if f"{team} & ".startswith(f"{name} & ")), "")
            row = box.row(24)
            ui.label(row.first(130), team, bold=True)
            hint = "The share of games won, and the range that the true share is very likely in."
            ui.label(row.last(150), f"won {share}" if share.of else "", 13, align="right", hint=hint)
            ui.progress(row.inset(0, 5), share.share, side_colour(self.game, side))
        if results.draws:
            ui.label(box.row(20), f"Drawn: {results.draws}", 13, MUTED)
        if not running:
            for finding in results.findings():
                alarming = finding.key in ("failure", "unfinished")
                ui.paragraph(box, finding.text, 13, tone_colour(finding.tone) if alarming else TEXT)
        if job.error:
            ui.paragraph(box, job.error, 13, BAD, most=8)
        ui.paragraph(box, CAVEAT, 12, MUTED)
        if not running:
            self.buttons(ui, box, [("Done", None)])
        elif ui.tool(box.row(34, 0), "Stop", "pause", True, hint="Keeps the games so far."):
            job.cancel()
