import re

import pytest


@pytest.fixture
def marked(folder, namelint):
    """Rename in code that marks each expected edit as `«old|new»`, or as `«old»` for the new name.

    The first mark that holds only a name gives the place. Returns the outcome, the original code,
    the expected code and the code afterwards.
    """

    def rename(path, code, new):
        mark = re.compile(r"«([^|»]*)(?:\|([^»]*))?»")
        first = next((it for it in mark.finditer(code) if it[2] is None), None) or mark.search(code)
        lines = mark.sub(r"\1", code[: first.start()]).split("\n")
        place = f"{path}:{len(lines)}:{len(lines[-1]) + 1}"
        original = mark.sub(r"\1", code)
        folder.write({path: original})
        outcome = namelint("rename", place, first[1], new)
        expected = mark.sub(lambda it: it[2] or new, code)
        return outcome, original, expected, (folder.root / path).read_text()

    return rename


@pytest.fixture
def renames(marked):
    def check(path, code, new):
        outcome, _, expected, actual = marked(path, code, new)
        assert (outcome.status, actual) == (0, expected), outcome.err

    return check


@pytest.fixture
def refuses(marked):
    def check(path, code, new, reason):
        outcome, original, _, actual = marked(path, code, new)
        assert (outcome.status, actual) == (1, original)
        assert reason in outcome.err

    return check
