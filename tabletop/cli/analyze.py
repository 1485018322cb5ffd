"""`tabletop analyze`."""

from pathlib import Path
from typing import Annotated

import typer

from tabletop.cli import lab_options as lab
from tabletop.cli.terminal import BASE, AsJson, Force, WithPictures, print_json, say, settle_pictures
lazy from tabletop.lab.analysis import analyze
lazy from tabletop.lab.figures import analysis_json
lazy from tabletop.lab.judging import judge
lazy from tabletop.lab.report import save_report


def analyze_map(
    file: Annotated[Path, typer.Argument(metavar="MAP", help="A map, an encounter or a save.")],
    reports: lab.Reports = None,
    ruleset: lab.Ruleset = None,
    base: lab.Base = BASE,
    coverage: lab.Coverage = lab.COVERAGE,
    visible: lab.Visible = lab.VISIBLE,
    hidden: lab.Hidden = lab.HIDDEN,
    gap: lab.Gap = lab.GAP,
    others: lab.Others = None,
    with_pictures: WithPictures = False,
    as_json: AsJson = False,
    force: Force = False,
) -> None:
    """Measure what a layout does to sight, cover and movement."""
    bands = lab.bands_from(coverage, visible, hidden, gap, base, others or ())
    lab.check_reports(reports or (), force, file)

    subject = lab.read_subject(file, ruleset)
    if lab.has_page(reports):
        settle_pictures(file, subject, with_pictures)
    analysis = analyze(subject, ruleset, base)
    if as_json:
        print_json(analysis_json(analysis, bands))
    else:
        say(analysis.survey.board.name or file)
        lab.say_findings(judge(analysis, bands))
    for path in reports or ():
        save_report(path, analysis, bands=bands)
        say(f"Wrote {path}", err=as_json)
