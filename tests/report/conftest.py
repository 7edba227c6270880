import pytest

from namelint.records import Finding, Report, Suggestion
from namelint.report.glossary import Glossary, Term
from namelint.report.summary import summarise

FINDING = Finding(
    path="jobs/worker.py",
    line=14,
    column=5,
    name="d",
    kind="local",
    rule="cryptic",
    level="warning",
    confidence=0.8,
    message="`d` does not say what it holds",
    suggestions=(Suggestion("done", 0.71),),
    evidence=("it appears 3 times over 5 lines",),
    source_line="    d = False",
)
GLOSSARY = Glossary([Term("job", 40)], [[Term("config", 230), Term("cfg", 41), Term("conf", 12)]])


@pytest.fixture
def finding():
    """Make a finding that differs from the usual one in the given fields."""
    return lambda **changes: FINDING._replace(**changes)


@pytest.fixture
def summary_of():
    """Summarise findings as if each of their files had 100 names."""

    def build(findings, clean_files=(), skipped=()):
        names = dict.fromkeys([*(it.path for it in findings), *clean_files], 100)
        report = Report(tuple(findings), len(names), sum(names.values()), tuple(skipped))
        return summarise(report, names, GLOSSARY)

    return build
