"""`python -m roughcut_proofs.commands.published` adds the digests of today to the printed ones."""

from importlib.metadata import version

from ..claims.catalogue import claims
from ..publishing.citing.digests import digest
from ..publishing.citing.editions import LIST, versions_with


def unlisted() -> dict[str, str]:
    digests = {id: digest(claim) for id, claim in claims().items()}
    return {id: each for id, each in digests.items() if not versions_with(id, each)}


if __name__ == "__main__":
    lines = [f"{id} {each} {version('roughcut')}\n" for id, each in unlisted().items()]
    with LIST.open("a", encoding="utf-8", newline="\n") as file:
        file.writelines(lines)
    print(f"Added {len(lines)} digests to {LIST}")
