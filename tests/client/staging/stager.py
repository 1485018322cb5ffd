"""Works the staging screen by mouse, in board inches."""

from tabletop.client.staging.edits import blank
from tabletop.client.staging.screen import StagingScreen
from tests.boards import board_of
from tests.client.driving import Driver


class Stager(Driver):
    def __init__(self, encounter=None, size=(1280, 720)):
        super().__init__(size)
        self.frames()
        if encounter:
            self.show(StagingScreen(self.app, encounter))

    @classmethod
    def of(cls, ruleset, board=None, **options):
        return cls(blank(board or board_of(size=(36, 24)), ruleset), **options)

    @property
    def draft(self):
        return self.screen.draft

    @property
    def game(self):
        return self.draft.game

    @property
    def names(self):
        return [token.name for token in self.game.tokens.values()]

    def token(self, name):
        return next(token for token in self.game.tokens.values() if token.name == name)

    def px(self, at):
        return self.screen.stage.view.camera.to_screen(self.token(at).body.position if isinstance(at, str) else at)

    def tap(self, at, **options):
        self.click_at(self.px(at), **options)

    def pull(self, start, end):
        self.drag(self.px(start), self.px(end))

    def add(self, side, profile, at, copies=1):
        self.click("Figures")
        self.click(side)
        self.fill("Copies", str(copies))
        self.fill("Find a profile", profile)
        self.click(profile)
        self.tap(at)
        self.key("esc")

    def open(self, path):
        self.fill("File name", str(path))
        self.click("Open")

    def rest(self):
        self.frames(3, seconds=0.3)
