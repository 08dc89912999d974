"""Whose a returned file is, as far as its name and its folders tell."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..._support.names import fold
from .gradebook import platform_ids
from .sheets import Sheet

# What each platform puts in front of the name that the student chose.
PREFIXES = {
    "moodle-worksheet": r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_",
    "blackboard": r"(?P<name>)(?P<id>.*?)_attempt_\d{4}(-\d\d){5}",
    "canvas": r"(?P<name>[^_ .-]+)_(LATE_)?(?P<id>\d+)_(\d+_|(text|link)\.html)",
}


class Sender(NamedTuple):
    codes: set[str]  # the sheets that it may be: none if nothing tells, several for namesakes
    filed: str = ""  # the name that a platform or a folder gives; the student chose any other


class Senders:
    def __init__(self, sheets: Iterable[Sheet]) -> None:
        self.by_id: dict[tuple[str, str], set[str]] = defaultdict(set)
        self.by_words: dict[str, set[str]] = defaultdict(set)
        self.platforms: set[str] = set()  # where a name that fits nobody is a stranger's
        for sheet in sheets:
            self.platforms.update(platform_ids(sheet), ["moodle-worksheet"] if sheet.name else [])
            for platform, value in platform_ids(sheet).items():
                self.by_id[platform, fold(value).removeprefix("participant ")].add(sheet.code)
            name = _words(sheet.name)
            labels = [name[k:] + name[:k] for k in range(len(name))]  # the surname first or last
            labels += [[sheet.code.split("-")[0].lower()]]
            labels += [_words(v) for k, v in sheet.ids.items() if len(v) > 3 and k != "Section"]
            for words in labels:
                self.by_words["".join(words)].add(sheet.code)

    def of(self, file: str) -> Sender:
        parts = file.split("/")
        for part in parts:
            matches = [(m, k) for k, prefix in PREFIXES.items() if (m := re.match(prefix, part))]
            # The shortest is the platform's own: a student could have typed the rest.
            for found, platform in sorted(matches, key=lambda match: match[0].end()):
                pieces = fold(found["id"]).split("_")  # Blackboard's title, then its user name
                ids = [(platform, "_".join(pieces[k:])) for k in range(len(pieces))]
                known = [self.by_id[key] for key in ids if key in self.by_id]
                codes = known[0] if known else self._named(found["name"] or pieces[-1])
                if codes or platform in self.platforms:
                    return Sender(codes, found["name"] or found["id"])
        for folder in reversed(parts[:-1]):
            if codes := self._named(folder):
                return Sender(codes, folder)
        return Sender(self._named(parts[-1].rsplit(".", 1)[0]))

    def _named(self, text: str) -> set[str]:
        """The students who fit every name, id and sheet number among the words of `text`."""
        words = _words(text[:300])
        fits, reached = [], 0
        for start in range(len(words)):
            for end in range(len(words), max(start, reached), -1):  # Al Li Wu is not Al Li
                if codes := self.by_words.get("".join(words[start:end])):
                    fits.append(codes)
                    reached = end
                    break
        return set.intersection(*fits) if fits else set()


def _words(text: str) -> list[str]:
    """Without case or accents, which file names often lose."""
    letters = unicodedata.normalize("NFD", fold(text))
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))
