import pytest

SAFE = [
    "void F() { int «x» = 1; G(new B { x = «x» }, r with { x = «x» }, o is { x: 1 }, a?.x); }",
    "void F() { int «x» = 1; G(new { x= 1, y = «x» }, new { a, «x|x = fresh» }); }",
    "void F() { int «x» = 1; var p = («x|x: fresh», y); G(p.x); }",
    "(int x, int y) F() { int «x» = this.x; («x», y) = (y, «x»); return («x», y); }",
    "void F() { int «x» = 1; G((«x», 2)); }",
    "void F() { foreach (var «x» in x.Where(x => x.Ok)) G(«x»); }",
    "void F() { { int fresh; } { int «x»; G(nameof(«x».Size)); } }",
    "void F() { int «x» = 1; G(x => x, «x»); }",
    "void F() { G(«x» => «x».x); }",
    "void F() { int «x» = 1;\n#if A\nG(«x»);\n#else\nH(«x»);\n#endif\n}",
    "void F() { int «x» = 1;\n#region x\nG(«x»);\n#endregion\n}",
    "void F() { int «x»() => «x»(); }",
    '/// <param name="«x|fresh»">x</param>\nvoid F(int «x») { F(«x»: «x»); G(x: 1); }',
    "void «x»() { «x»(); Changed += «x»; }",
]
UNSAFE = [
    ("void F() { { int «x»; } int fresh; }", "already declared"),
    ("void F() { { int fresh; } int «x»; }", "collide"),
    ("void F() { int «x»; fresh(); }", "would hide"),
    ("void F() { int «x»; G(@fresh); }", "would hide"),
    ("void F() { int «x»; G(@x); }", "not certain"),
    ("void F() { switch (a) { case 1: G(out var «x»); break; default: x = 1; } }", "not certain"),
    ("void F() { switch (a) { case 1: G(out var fresh); default: { int «x»; } } }", "declared"),
    ("int x; void F() { if (a) lock (G(out var «x»)) {} x = 1; }", "not certain"),
    ("int x; void F() {\n#if A\nint «x»;\n#endif\nG(x); }", "conditional branch"),
    ("void F() { int «x» = 1; G(Id((x, 2)).x); }", "tuple"),
    ("void F() { var «x» = G(); ArgumentNullException.ThrowIfNull(x); }", "into text"),
    ("void F() { var «x» = G(); Require(() => x); }", "expression tree"),
    ('void F() { app.MapGet("/", (int «x») => x); }', "typed lambda"),
    ("public C(int «x») {}", "named argument"),
    ("void F(int «x») { G(F); }", "handed on"),
    ('void F(int «x», [CallerArgumentExpression("x")] string s = "") { F(1); }', "Caller"),
    ("void F(int «x») { F(x: 1); } void F(string x) {}", "overload"),
    ("partial class D { void F(int «x») { F(1); } }", "another part"),
    ("internal void «x»() { x(); }", "not private"),
    ("class D : B { void «x»() { x(); } }", "out of view"),
    ("void «x»() { x(); G(nameof(x)); }", "into text"),
    ('void «x»() { x(); Log(); } void Log([CallerMemberName] string s = "") {}', "its caller"),
    ("void F() { int «x» = 1; G(x; }", "syntax error"),
]


@pytest.mark.parametrize("members", SAFE)
def test_renamed(renames, members):
    renames("C.cs", f"class C {{\n{members}\n}}\n", "fresh")


@pytest.mark.parametrize(("members", "reason"), UNSAFE)
def test_refused(refuses, members, reason):
    refuses("C.cs", f"class C {{\n{members}\n}}\n", "fresh", reason)


@pytest.mark.parametrize(
    ("code", "new"),
    [
        ("class C { int P { set { int «x»; } } }", "value"),
        ("class C { int P { get { int «x»; } } }", "field"),
        ("class C { void F(int[] a) { int «x» = 1; G(from b in a select x); } }", "group"),
        ("int «x» = 1;", "args"),
    ],
)
def test_contextual_keywords(refuses, code, new):
    refuses("C.cs", code, new, "meaning of its own")


def test_top_level_statements(renames, refuses):
    renames("C.cs", "int «x» = 1;\nG(«x»);\n", "fresh")
    refuses("C.cs", "int «x» = 1;\nclass D : B { int F() => x; }\n", "fresh", "not certain")


def test_a_method_of_the_project_that_quotes_its_argument(folder, refuses):
    guard = 'static void NotNull<T>(T a, [CallerArgumentExpression("a")] string name = "") {}'
    folder.write({"Check.cs": f"class Check {{ {guard} }}".encode("utf-16")})
    refuses("C.cs", "class C { void F() { var «x» = G(); Check.NotNull(x); } }", "y", "into text")
