from namelint.records import Finding, Suggestion

FINDING = Finding(
    path="app/[id]/worker.py",
    line=14,
    column=5,
    name="d",
    kind="local",
    rule="cryptic",
    level="warning",
    confidence=0.93,
    message="`d` does not say what it holds",
    suggestions=(Suggestion("done", 0.71),),
    evidence=("used 3 times",),
    source_line="    d = False",
)
