"""The earlier versions of a file that git holds."""

import os
import subprocess
from pathlib import Path

from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted


def versions_in_git(file: Path, revision: str) -> list[bytes]:
    """Return the file as the revision has it, or nothing if it was not there.

    During a merge, `HEAD` stands for both of the commits that are being merged.
    """
    if _git(file, "rev-parse", "--git-dir") is None:
        cause = f"{quoted(file, 200)} is not in a git repository."
        raise BrierlyError("no-revision", cause, "Give a copy of the earlier version with --against.")
    commits = [_commit(file, name) for name in (["HEAD", "MERGE_HEAD"] if revision == "HEAD" else [revision])]
    # Before the first commit there is no HEAD, and nothing to rewrite.
    if revision != "HEAD" and commits == [None]:
        remedy = "Name a branch or a commit. In CI, fetch the whole history first."
        raise BrierlyError("no-revision", f"Git has no commit {quoted(revision)}.", remedy)
    found = (_git(file, "cat-file", "blob", f"{commit}:./{file.name}") for commit in commits if commit)
    return [content for content in found if content is not None]


def _commit(file: Path, revision: str) -> str | None:
    found = _git(file, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    return found.decode().strip() if found else None


def _git(file: Path, *words: str) -> bytes | None:
    """Return what git prints in the file's folder, or None if it fails."""
    # A hook is given paths that are relative to the top of the repository, and git finds its own way from any folder.
    variables = {name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_INDEX_FILE")}
    done = subprocess.run(["git", *words], cwd=file.parent, env=variables, capture_output=True, check=False)
    return done.stdout if done.returncode == 0 else None
