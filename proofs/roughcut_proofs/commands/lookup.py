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
    from ..publishing.citing.editions import code_fingerprint, editions

    parts = dict(part.partition(":")[::2] for part in signature.strip().split("|"))
    printed = parts.get("digest", signature).strip().lower()
    if not re.fullmatch(r"[0-9a-f]{8,16}", printed):
        raise InputError(f"{signature!r} is no signature, nor 8 to 16 characters of a digest")
    found = [each for each in editions() if each.digest.startswith(printed)]
    if not found:
        raise InputError(
            f"no claim of any release of roughcut has the digest {printed}; "
            "for an author's own claim, run `roughcut cite` on their file and compare"
        )
    if not (named := [each for each in found if parts.get("claim", each.id) == each.id]):
        raise InputError(f"{printed} is the digest of {found[0].id}, not of {parts['claim']}")
    for each in named:
        click.echo(f"{each.digest} is the digest of {each.id} in roughcut {each.version}.")
        if each.id not in claims():
            click.echo("The installed roughcut no longer has that claim.")
            continue
        if (now := digest(claims()[each.id])) != each.digest:
            click.echo(f"In roughcut {version('roughcut')}, which is installed, it has {now}.")
        click.echo(f"Run `roughcut explain {each.id}` to decide it again.")
    if "code" in parts:
        which = "the very code that" if parts["code"] == code_fingerprint() else "other code than"
        click.echo(f"It was printed by {which} is installed.")
