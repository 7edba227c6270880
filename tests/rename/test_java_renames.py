import pytest

SAFE = [
    "int x; int f() { g(x); int «x» = this.x; x: for (;;) break x; return x(«x», a.x); }",
    "int[] x; void f() { for (int «x» : x) g(«x»); }",
    "void f() { { int fresh; } int «x» = fresh(); Runnable r = «x»::x; }",
    "void f() { try (R «x» = g()) { h(«x»); } catch (E fresh) { h(x); } }",
    "void f() { switch (a) { case 1: int «x»; default: «x» = 2; } }",
    "void f() { if (o instanceof S «x» && «x».ok()) g(«x»); else g(x); }",
    "void f() { if (!(o instanceof S «x») || «x».no()) throw e; g(«x»); }",
    "void f() { switch (o) { case P(int «x») when «x» > 1 -> g(«x»); case Q x -> g(x); } }",
    "void f() { int «x» = 1; new Runnable() { public void run() { g(«x»); } }; }",
    "interface I { void m(); } void f(int «x») { new I() { public void m() { g(«x»); } }; }",
    "/** An x.\n * @param «x|fresh» an x */\n@Deprecated public void f(int «x») { g(y -> «x»); }",
    "private void «x»() { this.«x»(); C.«x»(1); g(this::«x»); } private static void «x»(int x) {}",
]
UNSAFE = [
    ("void f(int fresh) { g(«x» -> 1); }", "already declared"),
    ("void f() { int «x»; { int fresh; } }", "collide"),
    ("void f() { int «x»; fresh.run(); }", "would hide"),
    ("void f() { if (!(o instanceof S fresh)) return; int «x»; }", "already declared"),
    ("void f() { if (a instanceof S «x» || b instanceof S fresh) g(); }", "second parse"),
    ("S x; void f() { if (!(o instanceof S «x»)) g(x); }", "not certain"),
    ("S x; void f() { if (!(o instanceof S «x»)) g(); g(x); }", "not certain"),
    ("void f() { if (o instanceof S «x») g(); else { while (true) {} } g(x); }", "not certain"),
    ("void f() { int «x» = 1; switch (color) { case x: break; } }", "not certain"),
    ("void f() { int «x» = 1; new Base() { int g() { return x; } }; }", "may inherit"),
    ("class B { int fresh; } void f(int «x») { new B() { int g() { return x; } }; }", "inherit"),
    ("record R(int fresh) { R { int «x» = 1; } }", "parameter of this constructor"),
    ("record R(int x) { R(int «x») { this.x = x; } }", "constructor"),
    ("public C(int «x») {}", "constructor"),
    ("@GetMapping void f(int «x») {}", "GetMapping"),
    ("void f(@Named int «x») {}", "Named"),
    ("interface Mapper { int find(int «x»); }", "framework"),
    ("void «x»() { x(); }", "not private"),
    ("private void «x»() { x(1); } void x(int a) {}", "not private"),
    ("private void «x»() { other.x(); }", "not certain"),
    ("private void «x»() {}", "nothing here calls"),
    ("private void «notify»(int a) { notify(); }", "special"),
    ('private void «x»() { x(); g("x"); }', "string"),
    ("class D extends B { private void «x»() { x(1); } }", "out of view"),
    ("void f() { int «x» = 1; g(x; }", "syntax error"),
]


@pytest.mark.parametrize("members", SAFE)
def test_renamed(renames, members):
    renames("C.java", f"class C {{\n{members}\n}}\n", "fresh")


@pytest.mark.parametrize(("members", "reason"), UNSAFE)
def test_refused(refuses, members, reason):
    refuses("C.java", f"class C {{\n{members}\n}}\n", "fresh", reason)


def test_a_private_method_that_reflection_names(folder, refuses):
    folder.write({"CTest.java": 'class CTest { Method m = C.class.getDeclaredMethod("x"); }'})
    refuses("C.java", "class C { private void «x»() { x(); } }", "fresh", "CTest.java")
