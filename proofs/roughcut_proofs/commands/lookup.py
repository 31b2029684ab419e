"""`roughcut lookup`."""

import re
from importlib.metadata import version

import click

from roughcut import InputError


@click.command(short_help="Find the claim behind a digest in a paper.")
@click.argument("signature", metavar="SIGNATURE")
def lookup(signature: str) -> None:
    """\b
    Example: roughcut lookup b4922e4b19556e7d

    Say which claim, in which release, a printed signature or digest belongs to.
    """
    from ..claims.catalogue import claims
    from ..publishing.citing.digests import digest
    from ..publishing.citing.editions import Edition, earlier_editions

    parts = dict(part.partition(":")[::2] for part in signature.strip().split("|"))
    printed = parts.get("digest", signature).strip().lower()
    if not re.fullmatch(r"[0-9a-f]{8,16}", printed):
        raise InputError(f"{signature!r} is no signature, nor 8 to 16 characters of a digest")
    now = {id: Edition(id, version("roughcut"), digest(claim)) for id, claim in claims().items()}
    found = [
        each for each in [*earlier_editions(), *now.values()] if each.digest.startswith(printed)
    ]
    if not found:
        raise InputError(f"no claim of any release of roughcut has the digest {printed}")
    for each in found:
        if parts.get("claim", each.id) != each.id:
            raise InputError(f"{printed} is the digest of {each.id}, not of {parts['claim']}")
        click.echo(f"{each.digest} is the digest of {each.id} in roughcut {each.version}.")
    latest = now[found[-1].id]
    if latest not in found:
        click.echo(f"In roughcut {latest.version}, which is installed, it has {latest.digest}.")
    click.echo(f"Run `roughcut explain {latest.id}` to decide it again.")
