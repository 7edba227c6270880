import pytest

# The statement of the paper's Figure 4.
STATEMENT = "var item = array[i];\n"
WHOLE = "name:identifier ↑ variable_declarator ↓ value:subscript_expression ↓ object:identifier"


@pytest.mark.parametrize(
    ("abstraction", "path"),
    [
        ("whole", WHOLE),
        ("no-arrows", WHOLE.replace(" ↑", ",").replace(" ↓", ",")),
        ("first-top-last", "name:identifier, variable_declarator, object:identifier"),
        ("first-last", "name:identifier, object:identifier"),
        ("top", "variable_declarator"),
        ("no-paths", "*"),
    ],
)
def test_abstractions(folder, namelint, abstraction, path):
    folder.write({"a.js": STATEMENT})
    lines = namelint("paths", "a.js:1", "--abstraction", abstraction).out.splitlines()
    assert lines[:3] == ["a.js:1:5: global `item`", "  from line 1", f"    ⟨item, ({path}), array⟩"]


def test_limits_and_a_column(folder, namelint):
    folder.write({"a.js": "var a, b, c, d;\n"})

    def ends(*options):
        lines = namelint("paths", "a.js:1:5", *options).out.splitlines()
        return "".join(line[-2] for line in lines if line.endswith("⟩"))

    assert (ends(), ends("--max-width", "1"), ends("--max-length", "3")) == ("bcd", "b", "")


def test_chosen_contexts_reach_beyond_paths(folder, namelint, polling_loop):
    folder.write({"a.py": polling_loop})
    outcome = namelint("paths", "a.py:9", "--chosen")
    assert outcome.out.startswith("a.py:5:5: local `d`\n")
    assert "  ⟨d, (local ↑ in function), wait_for⟩\n" in outcome.out


def test_control_characters_are_spelt_out(folder, namelint):
    folder.write({"a.js": 'var colour = "\x1b[31m";\n'})
    assert "\\x1b[31m⟩" in namelint("paths", "a.js:1").out


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ("a.js:2", "none of the file's own names is at line 2"),
        ("a.js:1:1", "line 1, column 1"),
        ("a.js", "expected a path and a line"),
        ("b.js:1", "no such file"),
        ("binary.js:1", "binary file"),
    ],
)
def test_bad_places(folder, namelint, place, cause):
    folder.write({"a.js": STATEMENT, "binary.js": b"\0"})
    outcome = namelint("paths", place)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
