"""What a block of code did to a folder."""

from contextlib import contextmanager


def snapshot(folder):
    files = (path for path in folder.rglob("*") if not path.is_dir())
    return {
        path.relative_to(folder).as_posix(): path.readlink()
        if path.is_symlink()
        else path.read_bytes()
        for path in files
    }


@contextmanager
def changes(folder):
    """Yields a set, which afterwards names every file that was added, changed or removed."""
    before, found = snapshot(folder), set()
    yield found
    after = snapshot(folder)
    found.update(name for name in before | after if before.get(name) != after.get(name))
