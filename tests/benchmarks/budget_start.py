"""From a cold start into a game. It imports only what the window itself would have by then."""

import shutil
import time

from tests.benchmarks.budgets import CLICK, Row


class Watched:
    """Stands in for an app's window, and notes when each picture is shown."""

    def __init__(self, app):
        vars(self).update(window=app.window, app=app, shown=[])
        app.window = app.notice.window = self

    def __getattr__(self, name):
        return getattr(self.window, name)

    def __setattr__(self, name, value):
        setattr(self.window, name, value)

    def flip(self):
        self.window.flip()
        self.shown.append((time.perf_counter(), self.app.notice.up))

    def frames(self, act):
        """How long each picture stood during `act`, leaving out any that showed progress."""
        self.shown[:] = [(time.perf_counter(), False)]
        act()
        return [end - start for (start, told), (end, _) in zip(self.shown, self.shown[1:], strict=False) if not told]

    def click(self, job, act, after=12):
        started = time.perf_counter()
        longest = max(self.frames(lambda: (act(), [self.app.frame() for _ in range(after)])))
        done = next((end for (_, told), (end, now) in zip(self.shown, self.shown[1:], strict=False) if told > now), 0)
        return Row(job, longest, CLICK, f"progress shown; done in {done - started:.1f} s" if done else "")


def menu(trial):
    if trial.cpu:
        time.perf_counter = time.thread_time
    born = 0.0 if trial.cpu else time.perf_counter() - (time.time() - trial.launched)

    import tabletop.cli  # noqa: F401
    from tabletop import warmup
    from tabletop.paths import user_folder
    from tests.client.driving import Driver

    shutil.copy(trial.folder / "encounter.toml", user_folder("encounters"))
    d = Driver((1600, 900))
    d.frames()
    yield Row("Menu: first frame", time.perf_counter() - born, 1.5)
    window = Watched(d.app)
    warmup.start()
    loading = window.frames(lambda: d.until(lambda: d.has("Play")))
    yield Row("Menu: ready to play", time.perf_counter() - born, 1.5)
    yield Row("Menu: slowest frame until then", max(loading), CLICK)
    picturing = window.frames(lambda: d.until(lambda: not d.app.busy))
    yield Row("Menu: slowest frame while thumbnails are first made", max(picturing), CLICK)

    def wait_for_sight():
        while not warmup.ready():
            d.frames()
            time.sleep(0.01)
        d.frames()

    yield Row("Menu: slowest frame while the sight kernels load", max(window.frames(wait_for_sight)), CLICK)
    yield window.click("Start a ready-made encounter", lambda: d.click("Play"))
