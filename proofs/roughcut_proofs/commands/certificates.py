"""`roughcut certify` and `roughcut recheck`."""

import json
import sys
from pathlib import Path

import click

from ..workers import tracked
from .results import (
    INCONCLUSIVE,
    UNEXPECTED,
    any_claims,
    decided,
    depth_option,
    established,
    finish,
    json_option,
    selected,
)


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@any_claims
@depth_option
def certify(folder: Path, ids: tuple[str, ...], depth: int) -> None:
    """Write every obligation as SMT-LIB, with a manifest, for another solver to check."""
    from ..publishing.certificates import bundles, certifying

    bundles.files_of_earlier_bundle(folder)  # To refuse a folder before the work, not after it.
    results = established(decided(ids, depth), "certified")
    manifest = certifying.certify(results, folder)
    click.echo(
        f"Wrote {folder}. Claims: {len(results):,}. Obligations: {len(manifest['files']):,}."
    )
    click.echo(f"Bundle {manifest['checksum']}")
    finish(results)


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("files", nargs=-1, metavar="[FILE.py]...")
@click.option(
    "--timeout",
    type=click.FloatRange(min=0, max=1e6, min_open=True),
    default=5,
    show_default=True,
    metavar="SECONDS",
    help="How long cvc5 may take on one obligation.",
)
@json_option
def recheck(folder: Path, files: tuple[str, ...], timeout: float, wants_json: bool) -> None:
    """Check a bundle with cvc5, and compare it with the installed claims and those in FILE.py."""
    from ..claims.catalogue import claims
    from ..publishing.certificates import rechecking
    from ..publishing.drawing import printable

    installed = claims() | {claim.id: claim for claim in (selected(files) if files else [])}
    outcome = rechecking.recheck(
        folder, installed, seconds=timeout, track=lambda names: tracked(names, "Checking")
    )
    text = json.dumps(outcome.to_dict(), indent=2) if wants_json else "\n".join(outcome.lines())
    click.echo(printable(text))
    sys.exit(UNEXPECTED if outcome.failures else 0 if outcome.confirmed else INCONCLUSIVE)
