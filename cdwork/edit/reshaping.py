"""What each revision and edit does to a partition whose themes are kept. Themes are given by their numbers."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from cdwork.methods.families import by_words
from cdwork.methods.names import names_of
from cdwork.methods.numbering import arranged
from cdwork.model import Corpus, Partition, Theme
from cdwork.model.kept_themes import UNKNOWN, document_numbers, word_numbers
from cdwork.model.partition import theme_id


def with_corpus(part: Partition, corpus: Corpus, words: Mapping[str, int]) -> Partition:
    """The same themes in another state of their corpus. If nothing is left of one, its name waits."""
    documents, newcomers = part.fixed_documents, part.newcomers
    if documents is not None:
        rows = pd.Index(part.network.need_documents().document_keys).get_indexer(corpus.document_keys)
        documents = documents[rows]
        newcomers = None if newcomers is None else newcomers[rows]
    net, numbers = part.family.redraw(part, corpus, words, documents)
    changed = arranged(replace(part, network=net, newcomers=newcomers), part.themes, numbers, documents)
    gone = [number for number, theme in enumerate(part.themes, 1) if theme not in changed.themes]
    return replace(changed, waiting=(*part.waiting, *names_of(part, gone)))


def merged(part: Partition, numbers: Sequence[int]) -> Partition:
    """A new theme, with the name of the largest that has one. Some of the numbers may be those of lone words."""
    count = part.theme_count
    themes = [part.themes[n - 1] for n in sorted(numbers, key=lambda n: -part.sizes[n - 1]) if n <= count]
    alone = part.network.index[np.isin(part.membership, numbers) & ~part.in_theme]
    identity = theme_id(*sorted(theme.id for theme in themes), *sorted(map(str, alone)))
    name = next((theme.name for theme in themes if theme.name is not None), None)
    words = np.where(np.isin(part.membership, numbers), count + 1, word_numbers(part))
    documents = part.fixed_documents
    if documents is not None:
        documents = np.where(np.isin(documents, numbers), count + 1, documents)
    return arranged(part, [*part.themes, Theme(identity, name)], words, documents, by_size=True)


def halved(part: Partition, number: int, anchor: str) -> tuple[Partition, list[str]]:
    """Two new themes, and their ids. The first has the word `anchor`, and the theme's name."""
    own, (second, second_documents) = part.membership == number, part.family.split(part, number)
    flipped = bool(second[part.network.index.astype(str) == anchor].any())
    sides = [own & (second == flipped), own & (second != flipped)]
    ids = [theme_id(part.themes[number - 1].id, *sorted(map(str, part.network.index[side]))) for side in sides]
    leaving = None if second_documents is None else (part.document_themes == number) & (second_documents != flipped)
    return _in_two(part, number, ids, sides[1], leaving), ids


def halved_as_kept(part: Partition, number: int, kept: Mapping[str, Any]) -> Partition:
    """A document that neither half knows is left for the step "assign"."""
    ids, leaving = list(kept["themes"]), None
    second = part.network.index.astype(str).isin(kept["themes"][ids[1]]["words"]) & (part.membership == number)
    if part.fixed_documents is not None:
        own = part.fixed_documents == number
        sides = document_numbers(part.network.need_documents().document_keys, kept, {ids[0]: 1, ids[1]: 2})
        leaving, unknown = own & (sides == 2), own & (sides == UNKNOWN)
        if unknown.any():
            newcomers = unknown if part.newcomers is None else unknown | part.newcomers
            part = replace(part, fixed_documents=np.where(unknown, 0, part.fixed_documents), newcomers=newcomers)
    return _in_two(part, number, ids, second, leaving)


def _in_two(part: Partition, number: int, ids: list[str], words: np.ndarray, leaving: np.ndarray | None) -> Partition:
    themes = [*part.themes, Theme(ids[1])]
    themes[number - 1] = themes[number - 1]._replace(id=ids[0])
    documents = None if leaving is None else np.where(leaving, len(themes), part.document_themes)
    return arranged(part, themes, np.where(words, len(themes), word_numbers(part)), documents, by_size=True)


def followers(part: Partition, word: int, number: int) -> np.ndarray:
    """The documents that go with a word to this theme: those of its old one in which the new one then weighs most."""
    net, themes = part.network, part.membership * part.in_theme
    source, themes[word] = themes[word], number
    holding = (net.corpus or Corpus(())).present[:, [word]].toarray().ravel() > 0
    drawn_over = by_words.heaviest(by_words.weighed(net, themes, net.need_documents())) == number
    return holding & np.isin(part.document_themes, (0, source)) & drawn_over


def moved(part: Partition, word: int, number: int, following: np.ndarray | None) -> Partition:
    words = word_numbers(part)
    words[word] = number
    documents = None if following is None else np.where(following, number, part.document_themes)
    return arranged(part, part.themes, words, documents, by_size=True)


def named(part: Partition, names: Mapping[int, Hashable | None]) -> Partition:
    """A name that is given to a theme waits no longer."""
    themes = [theme._replace(name=names.get(number, theme.name)) for number, theme in enumerate(part.themes, 1)]
    waiting = [each for each in part.waiting if each.name not in names.values()]
    return replace(part, fixed_themes=tuple(themes), waiting=tuple(waiting))
