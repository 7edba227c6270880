"""SARIF 2.1.0, with the properties that GitHub code scanning requires."""

import json
import os
from urllib.parse import quote

from namelint import __version__
from namelint.output.fingerprints import with_fingerprints
from namelint.output.text import advised_message, printable
from namelint.records import Finding, Report, Skipped
from namelint.rules import RULES
from namelint.rules.rule import Rule

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LONGEST_DESCRIPTION = 1024
# In a message, brackets make links and braces make placeholders.
_MESSAGE_ESCAPES = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def sarif_findings(report: Report) -> str:
    rules = list(map(_rule, RULES.values()))
    invocation = {
        "executionSuccessful": not any(file.unreadable for file in report.skipped),
        "toolExecutionNotifications": list(map(_notification, report.skipped)),
    }
    run = {
        "tool": {"driver": {"name": "namelint", "version": __version__, "rules": rules}},
        "invocations": [invocation],
        "columnKind": "utf16CodeUnits",
        "results": [_result(*pair) for pair in with_fingerprints(report.findings)],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(rule: Rule) -> dict[str, object]:
    explanation = rule.explain()
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": " ".join(rule.documentation.split())[:_LONGEST_DESCRIPTION]},
        "help": {"text": explanation, "markdown": explanation},
        "properties": {"tags": ["maintainability", "naming"]},
    }


def _result(finding: Finding, fingerprint: str) -> dict[str, object]:
    start = _utf16_length(finding.source_line[: finding.column - 1]) + 1
    region = {
        "startLine": finding.line,
        "startColumn": start,
        "endLine": finding.line,
        "endColumn": start + _utf16_length(finding.name),
    }
    return {
        "ruleId": finding.rule,
        "level": finding.level,
        "message": _message(advised_message(finding)),
        "locations": [_location(finding.path, region=region)],
        # GitHub computes `primaryLocationLineHash` itself, and warns about any other value.
        "partialFingerprints": {"namelint/v1": fingerprint},
        "properties": {
            "confidence": round(finding.confidence, 4),
            "evidence": finding.evidence,
            "suggestions": [suggestion.name for suggestion in finding.suggestions],
        },
    }


def _notification(file: Skipped) -> dict[str, object]:
    return {
        "level": "error" if file.unreadable else "note",
        "message": _message(f"skipped: {file.reason}"),
        "locations": [_location(file.path)],
    }


def _location(path: str, **within: object) -> dict[str, object]:
    return {"physicalLocation": {"artifactLocation": {"uri": quote(os.fsencode(path))}, **within}}


def _message(text: str) -> dict[str, str]:
    return {"text": printable(text).translate(_MESSAGE_ESCAPES)}


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
