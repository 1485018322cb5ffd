"""Works the editor by mouse, in board inches."""

from tabletop.client.editor.screen import EditorScreen
from tests.client.driving import Driver


class Drafter(Driver):
    def __init__(self, path=None, size=(1280, 720), **options):
        super().__init__(size)
        self.editor = self.show(EditorScreen(self.app, path, **options))

    @property
    def board(self):
        return self.editor.board

    @property
    def selected(self):
        return self.editor.bench.draft.selected

    def px(self, at):
        return self.editor.bench.view.camera.to_screen(at)

    def tap(self, *points, **options):
        for at in points:
            self.click_at(self.px(at), **options)

    def pull(self, start, end, **options):
        self.ui.now += 0.5
        self.drag(self.px(start), self.px(end), **options)

    def draw(self, tool, start, end):
        self.click(tool)
        self.pull(start, end)

    def menu(self, title, item):
        self.click(title)
        self.click(item, -1)

    def save_as(self, path):
        self.fill("File name", str(path))
        self.click("Save", -1)
