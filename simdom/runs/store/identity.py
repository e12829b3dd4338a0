"""Which run a directory holds, and whether a job may go on with it."""

import hashlib
import json
import logging
from collections.abc import Iterator
from pathlib import Path

from msgspec import UNSET
from msgspec.structs import replace

from simdom.bots.stored import Likeness, StoredBot, likeness
from simdom.errors import SimdomError, quote
from simdom.files import shown
from simdom.measures.function import FUNCTION_TEXT
from simdom.measures.stored import StoredMeasure
from simdom.results import first_release
from simdom.rules import Rules, differences, spell_value
from simdom.rules.model import changes_from_default
from simdom.runs.store.manifest import Manifest, RunManifest, StoredVariant

_VOUCH = (
    "If it does what it did, say so with --same-bots (same_bots=True). Otherwise choose another directory."
)


def identity(manifest: RunManifest) -> str:
    """Ties a part to its run, so that one from another is noticed, and so is an edited manifest.

    Only what differs from a default counts, so a new field changes no run's identity.
    """
    is_old, variants = manifest.began_in_format == 1, []
    for variant in manifest.variants:
        rules = Rules.from_dict(variant.rules)
        fields = {name: getattr(rules, name) for name in first_release.FIELDS if is_old}
        bots = [(bot.code or bot.name) + f"@{bot.revision}" * (bot.revision > 1) for bot in variant.bots]
        variants.append([fields | changes_from_default(rules), bots])
    job = [variants, manifest.engine_version, manifest.seed, manifest.unit, manifest.keep]
    job += [manifest.pairs, manifest.flips]
    measured = [manifest.metrics, manifest.breakdowns, [_what_is_totalled(own) for own in manifest.measures]]
    job += [] if is_old and measured == [first_release.METRICS, first_release.BREAKDOWNS, []] else measured
    job += [{"batch": manifest.batch}] if manifest.batch else []
    job += [manifest.distributions] if manifest.distributions != first_release.DISTRIBUTIONS else []
    return hashlib.sha256(json.dumps(job, sort_keys=True).encode()).hexdigest()


def _what_is_totalled(measure: StoredMeasure) -> list[object]:
    return [measure.name, measure.subject, measure.is_share, measure.has_levels, _written(measure)]


def _written(measure: StoredMeasure) -> str:
    """Its definition without the names of its functions, which are known by their fingerprints."""
    return FUNCTION_TEXT.sub("<function>", measure.definition)


def check_same(folder: Path, stored: Manifest, wanted: Manifest, vouched: bool) -> None:
    """`vouched` takes the user's word that their own bots and functions are as they were."""
    for what, old, new in _differences(stored, wanted):
        raise SimdomError(
            f"{shown(folder)} holds results with {what} {old}, not {new}, and they cannot be mixed.\n"
            "Give the same settings to go on, or choose another directory."
        )
    if vouched or not (isinstance(stored, RunManifest) and isinstance(wanted, RunManifest)):
        return
    for what, found in _users_code(stored, wanted):
        if found is Likeness.CHANGED:
            then, now = (".".join(own.libraries.get("python", "").split(".")[:2]) for own in (stored, wanted))
            pythons = f" Python was {shown(then)} and is {now}, which may be all." * (then != now)
            raise SimdomError(
                f"{shown(folder)} holds results with {what} as its code was, not as it is now, and they "
                f"cannot be mixed.{pythons}\n{_VOUCH}"
            )
        if found is Likeness.UNKNOWN:
            raise SimdomError(
                f"{shown(folder)} holds results with {what}, and simdom cannot tell whether that has "
                f"changed: it reaches something outside itself, such as a file or a library.\n{_VOUCH}"
            )


def continued(folder: Path, stored: RunManifest, wanted: RunManifest, vouched: bool) -> RunManifest:
    """The manifest with which a run that has passed `check_same` goes on. Its identity is the stored one."""
    known_in_part = (what for what, found in _users_code(stored, wanted) if found is Likeness.SAME_DIGEST)
    for what in () if vouched else dict.fromkeys(known_in_part):
        logging.getLogger("simdom").warning(
            f"{shown(folder)} was stored by an older simdom, which knew {what} only by its own code. That is "
            "the same, but a change in anything else that it uses would have gone unseen."
        )
    variants = [
        StoredVariant(new.rules, [replace(b, code=a.code) for a, b in zip(old.bots, new.bots, strict=True)])
        for old, new in zip(stored.variants, wanted.variants, strict=True)
    ]
    measures = {own.name: own for own in wanted.measures}
    return replace(
        wanted,
        variants=variants,
        began_in_format=stored.began_in_format,
        metrics=stored.metrics,
        breakdowns=stored.breakdowns,
        distributions=stored.distributions,
        measures=tuple(measures[own.name] for own in stored.measures),
    )


def _differences(stored: Manifest, wanted: Manifest) -> Iterator[tuple[str, object, object]]:
    for key in ("kind", "engine_version", "seed", "method", "unit", "keep"):
        if getattr(stored, key, None) != getattr(wanted, key, None):
            yield key.replace("_", " "), getattr(stored, key), getattr(wanted, key)
    if not (isinstance(stored, RunManifest) and isinstance(wanted, RunManifest)):
        return
    if len(stored.variants) != len(wanted.variants):
        yield "the number of variants and line-ups", len(stored.variants), len(wanted.variants)
    for number, (old, new) in enumerate(zip(stored.variants, wanted.variants, strict=True), 1):
        where = f"(in variant {number}) " if len(stored.variants) > 1 else ""
        yield from ((where + what, a, b) for what, a, b in _variant_differences(old, new))
    if stored.batch != wanted.batch:
        yield "batches of", f"{stored.batch:,} deals", f"{wanted.batch:,}"
    if (stored.pairs, stored.flips) != (wanted.pairs, wanted.flips):
        yield "variants paired", "in one way", "in this one"
    yield from _measure_differences(*({own.name: own for own in both.measures} for both in (stored, wanted)))


def _variant_differences(old: StoredVariant, new: StoredVariant) -> Iterator[tuple[str, object, object]]:
    for field, (a, b) in differences(Rules.from_dict(old.rules), Rules.from_dict(new.rules)).items():
        yield "the rule", f"{field}={spell_value(a)}", f"{field}={spell_value(b)}"
    for then, now in zip(old.bots, new.bots, strict=True):
        if likeness(then, now) is Likeness.ANOTHER:
            yield "the bots", _names(old.bots), _names(new.bots)
        if likeness(then, now) is Likeness.REVISED:
            yield f"the bot {quote(then.name)} at revision", then.revision, now.revision


def _names(bots: list[StoredBot]) -> str:
    return quote(",".join(bot.name for bot in bots))


def _measure_differences(
    old: dict[str, StoredMeasure], new: dict[str, StoredMeasure]
) -> Iterator[tuple[str, object, object]]:
    if old.keys() != new.keys():
        then, now = (f"[{', '.join(map(quote, names))}]" for names in (old, new))
        yield "the measures", then, now
    for name, measure in old.items():
        if _written(measure) != _written(new[name]):
            yield f"the measure {quote(name)} as", quote(measure.definition), quote(new[name].definition)
        if _what_is_totalled(measure) != _what_is_totalled(new[name]):
            yield f"the measure {quote(name)}", "of one kind", "of this one"


def _users_code(stored: RunManifest, wanted: RunManifest) -> Iterator[tuple[str, Likeness]]:
    for old, new in zip(stored.variants, wanted.variants, strict=True):
        for a, b in zip(old.bots, new.bots, strict=True):
            yield f"the bot {quote(a.name)}", likeness(a, b)
    now = {measure.name: measure.fingerprint for measure in wanted.measures}
    for measure in (own for own in stored.measures if own.fingerprint is not UNSET):
        both = measure.fingerprint, now[measure.name]
        if_known = Likeness.SAME if both[0] == both[1] else Likeness.CHANGED
        yield f"the measure {quote(measure.name)}", Likeness.UNKNOWN if None in both else if_known
