import random

import pytest
import tree_sitter

from namelint.languages.source import parse_source
from namelint.languages.typescript import TYPESCRIPT
from namelint.languages.typescript.grammar_gaps import bridge_gaps


def symbols(code, path="example.ts"):
    source = parse_source(path, code.encode())
    assert not source.damaged
    return source.symbols


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("interface I<T> { a: T; m(b): T; [k: string]: T }",
         "class:I field:a function:m parameter:b"),
        ("type A = { a: { b: 1 } }; type B = [x: 1, y?: 2]", "class:A field:a field:b class:B"),
        ("type M<T> = { [K in keyof T]: T extends (infer U)[] ? U : K }", "class:M"),
        ("enum E { A, B = 1 }", "class:E field:A field:B"),
        ("class K { constructor(private a, readonly b, c) {} }",
         "class:K field:a field:b parameter:c"),
        ("function f(a): void; function f(b) {}", "function:f parameter:a parameter:b"),
        ("abstract class K { abstract m(this: K, a): void }", "class:K function:m parameter:a"),
        ("namespace N { export const a = 1 }", "class:N global:a"),
        ("function f() { using a = open() }", "function:f local:a"),
        ("import type {A} from 'x'; import b = require('x'); import c = b.c", ""),
    ],
)  # fmt: skip
def test_declarations(code, expected):
    assert [f"{symbol.kind}:{symbol.name}" for symbol in symbols(code)] == expected.split()


@pytest.mark.parametrize(
    ("code", "counts"),
    [
        ("let a: D<D[]>; interface D {} class K implements D {} export type {D}", [5]),
        ("type D = 1; function f<D>(a: D) {} let b: other.D", [1]),
        ("type D = 1; function f(D: D) { D }", [2, 2]),
        ("const D = 1; type D = typeof D", [3]),
        ("class K { constructor(private D) { D } m() { this.D; D } }", [3]),
        ("function f(D): D is string {}", [2]),
        ("enum E { D, F = D } E.D", [3]),
        ("namespace N { export class D {} } let a: N.D = new N.D()", [3]),
        ("interface I { D: 1 } const a: I = {D: 1}; type B = I['D']", [3]),
        ("class D {} class K { m(@Inject(D) D) {} }", [2, 1]),
    ],
)
def test_occurrences_of_each_d(code, counts):
    assert [len(symbol.occurrences) for symbol in symbols(code) if symbol.name == "D"] == counts


def test_annotations_and_docs():
    code = "class K { /** Finds. */ @Get() find(id: Id = 1): Row { const row: Found = id } }"
    _, method, parameter, local = symbols(code)
    types = [symbol.annotation.text for symbol in (method, parameter, local)]
    assert (types, method.doc) == (["Row", "Id", "Found"], "/** Finds. */")
    assert method.parameters == [parameter]


def test_tsx_attributes_spell_props():
    code = "type P = {size: 1}; const Box = <T,>(p: P) => <Box size={p.size} />"
    counts = {symbol.name: len(symbol.occurrences) for symbol in symbols(code, "a.tsx")}
    assert counts == {"P": 2, "size": 3, "Box": 2, "p": 2}


@pytest.mark.parametrize(
    ("code", "imposed"),
    [
        ("interface I { m(a): void } class K implements I { m(b) {} n() {} }", "m b"),
        ("interface I<T> { a: T } interface J extends I<1> { a: 1; b: 1 }", "a"),
        ("class K implements I<1> { m(a) {} private n() {} static o() {} p = 1 }", "m"),
        ("class K extends B { override m(a) {} n() {} declare o: 1 }", "m a o"),
        ("declare function f(a): void; declare global { var b } let c", "f a b"),
        ("class K { @Column() a; @Inject() b; m(@Param('id') id, @Body() c) {} }", "a id"),
        ("interface Row { created_at: 1; a: 1 } interface Own { b: 1 }", "created_at a"),
        ("type A = {a: B[]}; type B = {b: 1}; type C = {c: 1}; JSON.parse(x) as A", "a b"),
        ("type A = {a: 1}; type B = {b: 1}; await axios.get<A[]>(x); cache.get<B>(x)", "a"),
        ("const body: {a: 1} = await response.json()", "a"),
        ("type BoxProps = Base & {a: 1}; function Box(p: {b: 1}) {} function f(q: {c: 1}) {}",
         "a b"),
        ("const a: Plugin = {m() {}}, b = {n() {}} as const, c: Record<K, V> = {o() {}}", "m"),
        ("function f(): Store { return {m() {}} } x = {n() {}} satisfies Store", "m n"),
    ],
)  # fmt: skip
def test_imposed_names(code, imposed):
    assert [symbol.name for symbol in symbols(code) if symbol.imposed] == imposed.split()


@pytest.mark.parametrize(
    "code",
    [
        "interface Box<in out T, out U = 1> {}",
        "export type * from 'x'",
        "const a = await load<typeof import('x')>()",
        "const a: import('x').Cell[] = []",
        "const a = sql<{ id: number; b: 'é' }>`select ${b}`",
        "function f(using: Node) { return using.a }",
        "class K { constructor(private readonly as: Service) {} }",
    ],
)
def test_grammar_gaps_are_bridged_in_place(code):
    parser = tree_sitter.Parser(tree_sitter.Language(TYPESCRIPT.load_grammar()))
    content = code.encode()
    bridged = bridge_gaps(content)
    assert parser.parse(content).root_node.has_error
    assert not parser.parse(bridged).root_node.has_error
    assert len(bridged) == len(content)


@pytest.mark.parametrize("path", ["a.ts", "a.tsx"])
def test_damaged_code_still_has_consistent_symbols(path):
    code = """declare module 'x' { enum E { A = 1 } } namespace N.O { export type T<U> = {a?: U} }
    abstract class K<V> extends B<V> implements N.I { constructor(@I() private b: [c: 1]) {}
    abstract m(d): d is V } const e = JSON.parse(f) as {[G in H]: (i: 1) => I['a']}"""
    generator = random.Random(0)
    for _ in range(300):
        start = generator.randrange(len(code))
        damaged = code[:start] + code[start + generator.randrange(1, 20) :]
        for symbol in parse_source(path, damaged.encode()).symbols:
            assert {leaf.text for leaf in symbol.occurrences} == {symbol.name}
