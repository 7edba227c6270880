"""The evidence on how a doubtful name is made and used, and on what already explains it."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from math import log1p

from namelint.evidence.abbreviations import abbreviates, is_short_for
from namelint.evidence.subject import Evidence, Subject, Words, is_filler
from namelint.languages.scopes import Symbol
from namelint.languages.syntax import Node
from namelint.paths.words import letters_of, singular_of, split_words

_SURVEYED_USES = 30
_SURVEYED_NAMES = 80
_GLANCE_LINES = 3
_LOOP_WORDS = ("for_", "foreach_", "while_", "do_")


def usage_evidence(subject: Subject) -> Evidence:
    return {
        **_syntax(subject),
        **_distances(subject),
        **_explanations(subject),
        **_company(subject),
        **_doubtful_word(subject),
    }


def aliases_of(symbol: Symbol) -> Iterator[Words]:
    """Yield the `timeout` of `wait(timeout=t)`, `{timeout: t}` and `self.timeout = t`."""
    for use in symbol.occurrences[:_SURVEYED_USES]:
        is_handed_over = use.field in ("value", "right") and not {"=", ":"}.isdisjoint(
            use.parent.tokens
        )
        if is_handed_over and use.index and (words := _last_words(use.parent.children[0])):
            yield words


def _syntax(subject: Subject) -> Evidence:
    """The judge learns which forms, types and calls make a short name easy to read."""
    symbol = subject.symbol
    uses = [use for use in symbol.occurrences[:_SURVEYED_USES] if use is not symbol.leaf]
    owner = next((scope.owner for scope in symbol.scope.outward() if scope.owner), None)
    traits = {
        f"declared={symbol.leaf.parent.type}",
        f"scope={symbol.scope.node.type}",
        f"scope_in={symbol.scope.node.parent.type}",
        f"value={symbol.value.type if symbol.value else ''}",
        *(f"use={use.parent.type}.{use.field}" for use in uses),
        *(f"use_in={use.parent.parent.type}" for use in uses),
        *(f"type={words[-1]}" for words in subject.type_words[:1]),
        *(f"callee={word}" for word in subject.callee_words[-1:]),
        *(f"owner={word}" for word in (split_words(owner.name)[:1] if owner else ())),
    }
    ancestors = list(islice(symbol.leaf.ancestors(), 30))
    return {
        **dict.fromkeys(sorted(traits), 1),
        "unused": not uses,
        "loops_around": min(sum([it.type.startswith(_LOOP_WORDS) for it in ancestors]), 4),
        "nesting": log1p(len(ancestors)),
        "value_size": log1p(min(symbol.value.end - symbol.value.start, 300)) if symbol.value else 0,
        "private_owner": owner is not None and owner.name.startswith("_"),
        "imposed_owner": owner is not None and bool(owner.imposed),
        "roles": log1p(len({(use.parent.type, use.field) for use in uses})),
    }


def _distances(subject: Subject) -> Evidence:
    symbol, line_at = subject.symbol, subject.setting.source.line_at
    declared = line_at(symbol.leaf.start)
    lines = sorted({line_at(use.start) for use in symbol.occurrences[:_SURVEYED_USES]})
    gaps = [end - start for start, end in pairwise(lines)] or [0]
    scope = symbol.scope.node
    return {
        "lines_used": log1p(len(lines)),
        "first_gap": log1p(min(gaps[0], 40)),
        "far_share": sum([line - declared > _GLANCE_LINES for line in lines]) / len(lines),
        "far_lines": log1p(sum([line - declared > 4 * _GLANCE_LINES for line in lines])),
        "scope_lines": log1p(min(line_at(scope.end) - line_at(scope.start), 200)),
    }


def _explanations(subject: Subject) -> Evidence:
    """Say in which way the doubtful letters are short for each thing that might explain them."""
    symbol = subject.symbol
    short = letters_of("".join(subject.unfamiliar_words or subject.words))
    owners = [scope.owner for scope in symbol.scope.outward() if scope.owner]
    value = symbol.value if symbol.kind not in ("function", "class") else None
    explainers = {
        "type": subject.type_words[:1],
        "type_argument": subject.type_words[1:],
        "callee": [subject.callee_words],
        "value_start": subject.value_words[:1],
        "value_end": [_last_words(value)] if value else [],
        "value": subject.value_words,
        "alias": list(aliases_of(symbol)),
        "function": [split_words(it.name) for it in owners[:1]],
        "class": [split_words(it.name) for it in owners[1:2]],
        "context": subject.context_words,
    }
    evidence: Evidence = {
        f"{manner}_of_{source}": 1
        for source, texts in explainers.items()
        for manner in _manners(short, [words for words in texts if words])
    }
    is_constructed = subject.callee[:1].isupper() or (value is not None and "new" in value.tokens)
    aliases = explainers["alias"]
    return {
        **evidence,
        "constructed": is_constructed,
        "aliased": bool(aliases),
        "alias_is_same": subject.words in aliases,
        "alias_is_longer": any(len("".join(it)) > len(subject.name) + 2 for it in aliases),
    }


def _manners(short: str, texts: Sequence[Words]) -> Iterator[str]:
    for words in texts if short else ():
        initials = "".join([word[0] for word in words])
        if singular_of(short) in map(singular_of, words):
            yield "word"
        elif short == initials:
            yield "initials"
        elif len(short) > 1 and singular_of(short) in initials:
            yield "some_initials"
        elif words[-1].startswith(singular_of(short)):
            yield "head"
        elif any(word.startswith(singular_of(short)) for word in words):
            yield "modifier"
        elif any(is_short_for(short, words[at:]) for at in range(min(len(words), 4))):
            yield "skeleton"


def _company(subject: Subject) -> Evidence:
    """Return what else a reader has to keep in mind, and tell apart from this name."""
    symbol, setting, name = subject.symbol, subject.setting, subject.name
    others = [it for it in setting.members(symbol)[:_SURVEYED_NAMES] if it is not symbol]
    first, last = symbol.occurrences[0].start, symbol.occurrences[-1].start
    alive = [it for it in others if it.leaf.start <= last and it.occurrences[-1].start >= first]
    is_familiar, origin = setting.lexicon.is_familiar, setting.origin_of(symbol)
    doubtful = [it for it in alive if not all(map(is_familiar, split_words(it.name)))]
    letters, stem = letters_of(name), name.rstrip("0123456789_")
    namesakes = [it for it in setting.named(name)[:_SURVEYED_NAMES] if it is not symbol]
    vouching = [it for it in namesakes if it not in setting.new_symbols]
    spelt_out = [it for it in others if abbreviates(letters, split_words(it.name)[-1:])]
    return {
        "alive": log1p(len(alive)),
        "alive_doubtful": log1p(len(doubtful)),
        "alive_fillers": log1p(sum([all(map(is_filler, split_words(it.name))) for it in alive])),
        "alive_same_initial": log1p(sum([it.name[0] == name[0] for it in doubtful])),
        "alive_same_origin": log1p(sum([setting.origin_of(it) == origin != "" for it in alive])),
        "same_stem": log1p(sum([it.name.rstrip("0123456789_") == stem for it in others])),
        "spelt_out_beside": bool(spelt_out),
        "namesakes_in_region": log1p(sum([it.name == name for it in others])),
        "namesakes_alike": log1p(sum([setting.origin_of(it) == origin for it in vouching])),
        "namesakes_unlike": log1p(sum([setting.origin_of(it) != origin for it in namesakes])),
        "namesake_attention": subject.reading.recalled.share_of(subject.row, name) ** 0.5,
        "example_file": setting.is_example,
        "file_mathematics": setting.mathematics,
    }


def _doubtful_word(subject: Subject) -> Evidence:
    words, lexicon = subject.words, subject.setting.lexicon
    word = min(subject.unfamiliar_words or words, key=lexicon.repositories)
    place = "only" if len(words) == 1 else "first" if word == words[0] else "later"
    return {
        f"doubt={place} {min(len(word), 5)}": 1,
        f"doubt={place} {lexicon.notes.standing(word)}": 1,
        f"name={subject.name.lower()}": 1,
        "doubtful_words": min(len(subject.unfamiliar_words), 3),
        "doubtful_meanings": len(lexicon.notes.meanings(word)),
        "doubtful_plural": singular_of(word) != word,
        "doubtful_nearby": singular_of(word) in subject.nearby_words,
        "number": min(int(words[-1][:2]), 10) if words[-1].isdigit() else -1,
        "upper_case": subject.name.isupper(),
    }


def _last_words(node: Node) -> Words:
    while node.children:
        node = node.children[-1]
    return split_words(node.text[:60])
