import pytest

from namelint.languages.naming import TakenNames, spell_like
from namelint.languages.source import parse_source


def find(path, code, name):
    source = parse_source(path, code.encode())
    return source, next(symbol for symbol in source.symbols if symbol.name == name)


@pytest.mark.parametrize(
    ("path", "code", "name", "illegal"),
    [
        ("a.py", "import os\ndef f(a):\n q = g(a)", "q", "os f a g class list 1st"),
        ("a.py", "def f():\n q = 1\n return [q for a in ()]", "q", "a"),
        ("a.js", "function f(a) { let q; { let b; use(q); } }", "q", "a b use let"),
        ("A.java", "class A { int n; void f() { int q = n; { int b; } } }", "q", "n b int"),
        ("A.cs", "class A { void F(int a) { var q = 1; if (a > 0) { var b = 2; } } }", "q", "a b"),
    ],
)
def test_illegal_names_are_dropped(path, code, name, illegal):
    source, symbol = find(path, code, name)
    offered = [*illegal.split(), "fresh"]
    assert TakenNames(source.language).legal_among(offered, symbol) == ["fresh"]


def test_a_parameter_may_take_the_name_of_the_field_that_it_sets():
    source, symbol = find("A.java", "class A { int size; A(int q) { this.size = q; } }", "q")
    assert TakenNames(source.language).legal_among(["size"], symbol) == ["size"]


@pytest.mark.parametrize(
    ("path", "code", "name", "expected"),
    [
        ("a.py", "def f():\n q = 1", "q", "due_date"),
        ("a.py", "def f():\n Q = 1", "Q", "due_date"),
        ("a.py", "def f():\n myVar = 1", "myVar", "dueDate"),
        ("a.py", "_TMP = 1", "_TMP", "_DUE_DATE"),
        ("a.py", "class C: pass", "C", "DueDate"),
        ("a.js", "class A { #q; }", "#q", "#dueDate"),
        ("a.js", "const $el = 1;", "$el", "$dueDate"),
        ("A.cs", "class A { int _q; }", "_q", "_dueDate"),
        ("A.cs", "class A { int m_tmp; }", "m_tmp", "m_dueDate"),
        ("A.cs", "class A { void F() {} }", "F", "DueDate"),
    ],
)
def test_a_suggestion_keeps_the_style_of_the_name(path, code, name, expected):
    source, symbol = find(path, code, name)
    assert spell_like(("due", "date"), symbol, source.language) == expected
