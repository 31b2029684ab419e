"""Running the commands on a bundle, and editing one as someone would who mends its checksums."""

import json
from contextlib import suppress
from pathlib import Path

from click.testing import CliRunner

from roughcut_proofs.cli import main
from roughcut_proofs.publishing.certificates import checker

EXAMPLES = Path(__file__).parents[2] / "examples"
MINE = EXAMPLES / "my_claims.py"


def roughcut(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def rechecked(folder, *options):
    result = roughcut("recheck", folder, "--json", *options)
    return result.exit_code, json.loads(result.stdout)


def manifest_of(folder):
    return json.loads((folder / "manifest.json").read_text())


def entry_of(manifest, id):
    return next(entry for entry in manifest["claims"] if entry["id"] == id)


def forge(folder, change):
    manifest = manifest_of(folder)
    change(manifest)
    for name, file in manifest["files"].items():
        file["sha256"] = checker.sha256((folder / name).read_bytes())
    manifest["checksum"] = checker.checksum(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


def derivation_in(folder, id):
    return json.loads(
        (folder / entry_of(manifest_of(folder), id)["derivation"]["file"]).read_text()
    )


def forge_derivation(folder, id, derivation):
    """Leave only this claim, with this derivation and, if it can be repeated, its obligations."""

    def stored(text, extension):
        digest = checker.sha256(text.encode())
        (folder / f"forged.{digest[:12]}.{extension}").write_bytes(text.encode())
        return f"forged.{digest[:12]}.{extension}", digest

    def change(manifest):
        entry = entry_of(manifest, id)
        name, digest = stored(json.dumps(derivation), "json")
        entry["derivation"] = {"file": name, "sha256": digest}
        files = {name: manifest["files"][name] for name in entry["obligations"]}
        with suppress(checker.RejectedError, *checker.MALFORMED):
            needed = list(checker.obligations(derivation))
            files = {stored(text, "smt2")[0]: {"status": status} for _, status, text in needed}
        manifest.update(claims=[entry | {"obligations": list(files)}], files=files)

    forge(folder, change)
