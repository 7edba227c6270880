"""Takes note of each file's result, for what only the report shows."""

from namelint.changes.locations import display_path
from namelint.evidence.lexicon import Lexicon
from namelint.report.glossary import WordCensus
from namelint.running.jobs import Result


class Survey:
    def __init__(self, lexicon: Lexicon) -> None:
        self.names_by_file: dict[str, int] = {}
        self.words = WordCensus(lexicon)

    def add(self, result: Result) -> None:
        if result.names is not None:
            self.names_by_file[display_path(result.location)] = result.names
            self.words.add_file(result.words)
