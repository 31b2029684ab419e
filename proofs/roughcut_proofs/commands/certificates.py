"""`roughcut certify` and `roughcut recheck`."""

import json
import sys
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from roughcut import InputError

from . import INCONCLUSIVE, UNEXPECTED
from .results import (
    any_claims,
    claims_argument,
    depth_option,
    established,
    finish,
    jobs_option,
    json_option,
    selected,
    summarised,
)

if TYPE_CHECKING:
    from ..verifier.claim import Claim


@click.command(short_help="Write proofs out for a reviewer to check.")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@any_claims
@depth_option
@jobs_option
@click.option(
    "--force",
    is_flag=True,
    help="Replace a bundle in DIR even if it holds other claims, or a verdict is not as expected.",
)
def certify(folder: Path, ids: tuple[str, ...], depth: int, jobs: int | None, force: bool) -> None:
    """\b
    Example: roughcut certify bundle lemma-1

    Write every step of each claim's proof into the folder DIR. A reviewer can then check the steps
    with another solver, by `roughcut recheck`. With no ID, it takes every claim.
    """
    from ..publishing.certificates import bundles, certifying

    earlier = bundles.claims_of_earlier_bundle(folder)  # Refuses a folder before the work is done.
    if earlier and not force and (lost := sorted(earlier - {each.id for each in selected(ids)})):
        others = f" and {len(lost) - 3:,} more" * (len(lost) > 3)
        raise InputError(
            f"{folder}: the bundle there holds {', '.join(lost[:3])}{others}, which would be lost. "
            "Name all the claims in one command, choose another folder, or add --force"
        )
    outcomes, made = summarised(ids, depth, jobs, certifying.certificate_of)
    established(outcomes, "certified")
    if earlier and not force and not all(outcome.is_expected for outcome in outcomes):
        click.echo(
            f"The bundle in {folder} was kept, since a verdict is not as expected. "
            "To replace it all the same, add --force.",
            err=True,
        )
        finish(outcomes)
    manifest = certifying.certify(list(filter(None, made)), folder)
    click.echo(f"Wrote {folder}. Claims: {len(made):,}. Obligations: {len(manifest['files']):,}.")
    click.echo(f"Bundle {manifest['checksum']}")
    finish(outcomes)


@click.command(short_help="Check written-out proofs with a second solver.")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@claims_argument("files", metavar="[FILE.py[:FUNC]]...")
@click.option(
    "--timeout",
    type=click.FloatRange(min=0, max=1e6, min_open=True),
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="Let cvc5 take this long on one step, before leaving it unconfirmed.",
)
@jobs_option
@json_option
def recheck(
    folder: Path, files: tuple[str, ...], timeout: float, jobs: int | None, wants_json: bool
) -> None:
    """\b
    Example: roughcut recheck bundle

    Check the proofs that `roughcut certify` wrote into DIR with another solver, cvc5. They are also
    compared with the installed claims, and with those in FILE.py. It needs the extra `recheck`.
    """
    from ..publishing.certificates import rechecking
    from ..publishing.drawing import printable

    if files:
        selected(files)  # Refuses a file before the work is done.
    found = rechecking.recheck(folder, partial(_installed, files), seconds=timeout, jobs=jobs)
    text = json.dumps(found.to_dict(), indent=2) if wants_json else "\n".join(found.lines())
    click.echo(printable(text))
    is_confirmed = found.confirms_anything and not found.changed
    sys.exit(UNEXPECTED if found.failures else 0 if is_confirmed else INCONCLUSIVE)


@cache
def _installed(files: tuple[str, ...]) -> "dict[str, Claim]":
    from ..claims.catalogue import claims
    from .selection import offered

    named = {claim.id: claim for claim in (selected(files) if files else [])}
    # The bundle may hold more of a measure's cells, or of a file's claims, than were named.
    return claims() | offered(files) | named
