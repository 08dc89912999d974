"""What a column holds: numbers, a few repeated words, dates or free text."""

import re
from typing import NamedTuple

import pandas as pd

from .._support.names import fold
from .layout import NO_LABEL, NO_NUMBER, Table

MAX_VALUES = 50
MISSING = "(missing)"
TRUTH = {"true": 1.0, "false": 0.0}
BOUND = re.compile(r"[<>≤≥].*\d.*|.*\d ?(\+|(or )?more)")
MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|oct(ober)?"
    r"|sept?|nov|dec|(sept|nov|dec)ember)\.?"
)
DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}([ t].*)?|(19|20)\d\d[-/]\d\d?|\d\d?:\d\d(:\d\d)?( ?[ap]m)?"
    rf"|(\w+,? )?(\d+\w*[-. ]+{MONTH}([-, ]+\d.*)?|{MONTH}[- ]\d.*)"
    r"|(19|20)\d\d(0[1-9]|1[0-2])([0-2]\d|3[01])"
)


class Column(NamedTuple):
    name: str
    kind: str  # "number", "category", "date", "text" or "empty"
    values: pd.Series  # numbers if the kind is "number", and else words; NaN for a gap
    merged: list[str]  # a note for each set of spellings that were taken as one word


def read_column(table: Table, name: str, match_case: bool) -> Column:
    text, numbers = table.text[name], table.numbers[name]
    others = text[numbers.isna()].value_counts()
    if len(others) > max(1000, len(text) / 2):  # spare a look at each of so many names
        return Column(name, "text", text, [])
    words = others[[fold(cell) not in NO_NUMBER for cell in others.index]]
    sample = [cell for cell in map(fold, text.head(200)) if cell not in NO_NUMBER]
    if sum(bool(DATE.fullmatch(cell)) for cell in sample) > 0.9 * len(sample):
        return Column(name, "date", text.where(text != ""), [])
    if _are_strays(words, numbers.dropna()):
        return Column(name, "number", numbers, [])
    values, merged = read_words(text, match_case)
    counts = values.value_counts()
    if counts.empty:
        return Column(name, "empty", values, [])
    if values.notna().all() and all(fold(word) in TRUTH for word in counts.index):
        return Column(name, "number", values.map({w: TRUTH[fold(w)] for w in counts.index}), [])
    # Remarks may often say "fine", but the rest of them are all different.
    repeats = len(counts) <= counts.sum() / 2 and (counts == 1).sum() <= max(5, counts.sum() / 10)
    return Column(name, "category" if repeats else "text", values, merged)


def _are_strays(words: pd.Series, numbers: pd.Series) -> bool:
    """Are these words, with their counts, mere slips in a column of numbers?"""
    if numbers.empty or words.empty or words.sum() > len(numbers):
        return words.empty and not numbers.empty
    if numbers.nunique() <= min(12, len(numbers) / 3):  # a short scale, as in 0, 1, 2, 3+
        is_common = words.max() >= max(3, len(numbers) / 100)
        if is_common or any(BOUND.fullmatch(word) for word in words.index):
            return False
    # Tickets and other codes are often numbers, but the rest are many different words.
    return len(words) <= min(max(3, len(numbers) / 20), MAX_VALUES)


def tidy(cell: str) -> str:
    """A word with single spaces. A program may have written the 2 of 0, 1, 2, 3+ as 2.0."""
    return re.sub(r"^(-?\d+)\.0$", r"\1", " ".join(cell.split()))


def read_words(text: pd.Series, match_case: bool) -> tuple[pd.Series, list[str]]:
    """Each word in its commonest spelling, or NaN, and notes on the spellings that were merged."""
    spellings: dict[str, list[str]] = {}
    words = {}
    for cell in text.value_counts().index:
        word = tidy(cell)
        if (folded := fold(word)) not in NO_LABEL and folded != MISSING:
            alike = spellings.setdefault(word if match_case else folded, [])
            if word not in alike:
                alike.append(word)
            words[cell] = alike[0]
    merged = [
        f"column {text.name!r}: {' and '.join(map(repr, alike))} are read as one, {alike[0]!r}; "
        "match_case=True keeps them apart"
        for alike in spellings.values()
        if len(alike) > 1
    ]
    return text.map(words), merged


def as_features(column: Column, keep: pd.Series) -> pd.DataFrame:
    """The kept rows of a column of numbers, or one 0/1 column for each word of a category."""
    values = column.values[keep]
    if column.kind == "number":
        return values.to_frame(column.name)
    words = sorted(values.dropna().unique(), key=fold) + [MISSING] * bool(values.isna().any())
    one_hot = pd.get_dummies(values.fillna(MISSING).astype(pd.CategoricalDtype(words)))
    return one_hot.add_prefix(f"{column.name}=")
