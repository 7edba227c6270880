"""Takes note of files on their way to the reviewer."""

from collections.abc import Iterable, Iterator

from namelint.changes.project import Target
from namelint.evidence.lexicon import Lexicon
from namelint.locations import display_path
from namelint.records import Skipped
from namelint.report.glossary import WordCensus


class Survey:
    def __init__(self, lexicon: Lexicon) -> None:
        self.names_by_file: dict[str, int] = {}
        self.words = WordCensus(lexicon)

    def observe(self, targets: Iterable[Target | Skipped]) -> Iterator[Target | Skipped]:
        for target in targets:
            if not isinstance(target, Skipped):
                self.names_by_file[display_path(target.location)] = len(target.symbols)
                self.words.add_file(target.symbols)
            yield target
