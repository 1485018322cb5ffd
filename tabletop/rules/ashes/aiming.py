"""What a player sees before attacking: range bands, cover, both sides of the contest, and what a hit would do."""

from tabletop.rules.ashes.armoury import WeaponEntry
from tabletop.rules.ashes.arms import BANDS, band_at, damage_of
from tabletop.rules.ashes.attack import Attack, attack_refusal, cover_of, dodge_score, hit_score, is_long_shot
from tabletop.rules.ashes.blasts import caught, scatter_distance
from tabletop.rules.ashes.character import inches, is_pinned, plate_at, score
from tabletop.rules.ashes.locations import table_of, weakest_location
from tabletop.rules.ashes.percentile import passes_on
from tabletop.rules.ashes.sheet import Ashes
from tabletop.rules.ashes.wording import mode_line, score_facts
from tabletop.rules.core import Fact, Preview, Ring, Tone
from tabletop.words import counted

BAND_TONES: dict[str, Tone] = {"short": "good", "long": "info", "extreme": "bad", "": "bad"}


def range_rings(game: Ashes, figure: str, entry: WeaponEntry) -> tuple[Ring, ...]:
    extreme = ": no shot" if game.settings.extreme_range == "no-shot" else ": −30"
    return tuple(
        Ring(
            game.body(figure),
            inches(game, ranges),
            f"{band.capitalize()} {ranges:g}{extreme * (band == 'extreme')}",
            BAND_TONES[band],
        )
        for band, ranges in zip(BANDS, entry.ranges or (), strict=False)
    )


def contest_facts(game: Ashes, attack: Attack, cover: str = "none") -> list[Fact]:
    own, dodge = hit_score(game, attack), dodge_score(game, attack.target, cover)
    if game.settings.hit_contest == "degrees":
        contest = Fact("Roll under", f"{passes_on(own.value)} against {passes_on(dodge.value)}", "heading")
    else:
        contest = Fact("Contest", f"d100{own.value:+} against d100{dodge.value:+}".replace("-", "−"), "heading")
    sheet, entry = game.sheets[attack.target], attack.arm.entry
    places = list(table_of(game, attack.target)) if attack.aim != "weakest" else [weakest_location(game, attack.target)]
    armours = sorted({plate_at(sheet, place).left for place in places})
    armour = f"{armours[0]}{f' to {armours[-1]}' * (len(armours) > 1)}{f', less AP {entry.AP}' * bool(entry.AP)}"
    return [
        *score_facts("Hit", own),
        *score_facts("Dodge", dodge, theirs=True),
        contest,
        Fact("Damage a hit", str(damage_of(game, game.sheets[attack.by], entry))),
        Fact(f"Armour: {places[0]}" if len(places) == 1 else "Armour", armour if armours[-1] else "none"),
        Fact("Save", f"{passes_on(score(game, attack.target, 'FRT').value)} or less"),
    ]


def shot_preview(game: Ashes, attack: Attack) -> Preview:
    by, target, entry = attack.by, attack.target, attack.arm.entry
    distance, sight, rings = game.field.distance(by, target), game.field.sight(by, target), range_rings(game, by, entry)
    band, cover = band_at(game, entry, distance), cover_of(sight)
    hidden = sight.hidden if cover == "obscured" else sight.screened
    facts = [
        Fact("Range", f"{game.scale.show(distance)}: {band or 'out of range'}", BAND_TONES[band]),
        Fact("Cover", f"{cover} ({hidden:.0%})", "good" if cover == "none" else "bad"),
    ]
    if attack_refusal(game, attack):
        return Preview(tuple(facts), rings, sight=sight)
    facts += contest_facts(game, attack, cover)
    if not entry.area:
        facts.append(
            Fact(mode_line(entry, attack.mode), f"{counted(attack.arm.rounds, 'round')} left" * bool(entry.clip))
        )
    if not is_pinned(game, target):
        surely = game.settings.pin_on == "targeted" and not is_long_shot(game, attack)
        facts.append(Fact("Pins", "hit or miss" if surely else "on a hit", "good"))
    victims, warning = [], ""
    if entry.area:
        centre = game.body(target).position
        victims = caught(game, centre, entry, target)
        rings += (
            Ring(centre, inches(game, entry.area), "Blast", "bad", filled=True),
            Ring(centre, scatter_distance(game, entry), "A miss lands here", "warning"),
        )
        facts.append(Fact("Blast catches", ", ".join(map(game.name, victims)), "warning"))
        if friends := [game.name(victim) for victim in victims if not game.are_enemies(by, victim)]:
            warning = f"The blast would catch {' and '.join(friends)} too."
    return Preview(tuple(facts), rings, figures=tuple(victims), sight=sight, odds_on=target, warning=warning)
