"""GitLab's Code Quality report."""

import json

from namelint.output.fingerprints import with_fingerprints
from namelint.output.text import advised_message
from namelint.records import Report

_SEVERITIES = {"error": "major", "warning": "minor"}


def gitlab_findings(report: Report) -> str:
    issues = [
        {
            "description": advised_message(finding),
            "check_name": f"namelint/{finding.rule}",
            "fingerprint": fingerprint,
            "severity": _SEVERITIES[finding.level],
            "location": {"path": finding.path, "lines": {"begin": finding.line}},
        }
        for finding, fingerprint in with_fingerprints(report.findings)
    ]
    return json.dumps(issues, indent=2) + "\n"
