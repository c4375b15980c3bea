"""Update the output directory from a build, without changing any file of the user's."""

import hashlib
import re
from pathlib import Path

from isl_cli.errors import UserError
from isl_cli.files import is_read_only, write_atomically

# Lists the SHA-256 of each generated file, which tells it from a user's file. In a site from
# release 0.1.0 it is empty.
BUILD_MARKER_FILENAME = ".isl-notebooks-site"
THEME_SIGNATURE = b'<meta name="docsearch:language"'
UNLISTED_ASSET = re.compile(r"_static/.+|_sources/.+|objects\.inv|\.buildinfo")


def check_output_directory(directory: Path) -> None:
    is_site = (directory / BUILD_MARKER_FILENAME).exists()
    if directory.exists() and any(directory.iterdir()) and not is_site:
        raise UserError(f"{directory} holds other files. Choose a new or empty directory.")


def synchronize_output_directory(html_directory: Path, directory: Path) -> list[Path]:
    """Replace the earlier build, and return the user's files that kept a new one from its path."""
    check_output_directory(directory)
    marker = directory / BUILD_MARKER_FILENAME
    new_hashes, old_hashes = _hash_files(html_directory), _hash_files(directory)
    if marker.exists() and (lines := marker.read_text(encoding="utf-8").splitlines()):
        listed = set(lines)
        generated = {name for name in old_hashes if f"{old_hashes[name]}  {name}" in listed}
    else:
        generated = _find_unlisted_files(directory, set(old_hashes), set(new_hashes))
    generated = {name for name in generated if not is_read_only(directory / name)}

    new_manifest = _format_manifest(new_hashes)
    # Listing both builds first lets the next build complete an interrupted update.
    write_atomically(marker, _format_manifest({n: old_hashes[n] for n in generated}) + new_manifest)
    for name in generated - new_hashes.keys():
        (directory / name).unlink()
    conflicts = []
    for name, digest in new_hashes.items():
        path = directory / name
        if old_hashes.get(name) == digest:
            continue
        if name in generated or not path.exists(follow_symlinks=False):
            write_atomically(path, (html_directory / name).read_bytes())
        else:
            conflicts.append(path)
    write_atomically(marker, new_manifest)
    return conflicts


def _hash_files(directory: Path) -> dict[str, str]:
    return {
        path.relative_to(directory).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in sorted(directory.rglob("*"))
        if path.is_file(follow_symlinks=False)
    }


def _format_manifest(hashes: dict[str, str]) -> bytes:
    return "".join(f"{digest}  {name}\n" for name, digest in hashes.items()).encode()


def _find_unlisted_files(directory: Path, old_names: set[str], new_names: set[str]) -> set[str]:
    """The files that release 0.1.0 generated, as far as their paths and content show it."""
    generated = set(filter(UNLISTED_ASSET.fullmatch, old_names & new_names))
    generated.update(["searchindex.js"])
    for name in old_names:
        if re.fullmatch(r"_images/[0-9a-f]{64}\.png", name):
            generated.add(name)
        elif name.endswith(".html") and THEME_SIGNATURE in (directory / name).read_bytes():
            source = f"_sources/{name.removesuffix('.html')}.ipynb"
            if source in old_names:
                generated.update([name, source, f"_static/gallery/{Path(name).stem}.png"])
            elif name in new_names or name == "genindex.html":
                generated.add(name)
    return generated & old_names
