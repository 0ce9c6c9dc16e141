"""Tells the languages that cdwork cannot cut into words from Chinese and English."""

import re

from cdwork.messages import Text
from cdwork.text.cleaning import HAN

SCRIPTS = {
    Text("Japanese", "日文"): "\u3041-\u30fa",
    Text("Korean", "韩文"): "\uac00-\ud7a3",
    Text("Thai", "泰文"): "\u0e01-\u0e5b",
    Text("Tibetan", "藏文"): "\u0f40-\u0fbc",
    Text("Mongolian", "蒙古文"): "\u1820-\u1878",
    Text("Hindi", "印地文"): "\u0904-\u097f",
    Text("Arabic or Uyghur", "阿拉伯文或维吾尔文"): "\u0620-\u06d5",
    Text("Russian", "俄文"): "\u0410-\u044f",
}
ANY_SCRIPT = re.compile(f"[{''.join(SCRIPTS.values())}]")
# Each language's commonest words, less those that English has too.
SMALL_WORDS = {
    Text("French", "法文"): "le la les des du et est une dans pour que qui sur avec",
    Text("German", "德文"): "der die das und ist nicht ein eine mit von den zu für sich",
    Text("Spanish", "西班牙文"): "el la los las del que y en una es por con para",
    Text("Portuguese", "葡萄牙文"): "o os da dos das que e em uma não com para é",
    Text("Italian", "意大利文"): "il di che e la della è una per non con gli",
}


def foreign_script(text: str) -> Text | None:
    """The language of a text, if much of it is in a script other than Chinese or Latin."""
    if not ANY_SCRIPT.search(text):
        return None
    uses = {name: len(re.findall(f"[{letters}]", text)) for name, letters in SCRIPTS.items()}
    name = max(uses, key=uses.__getitem__)
    # Chinese writers borrow a の or a kaomoji, but Japanese is about half kana.
    others = len(HAN.findall(text)) + len(re.findall("[A-Za-z]", text)) / 2
    return name if uses[name] >= 4 and 2 * uses[name] > others else None


def foreign_language(sample: list[str]) -> Text | None:
    """The language of most of these texts, unless that is Chinese or English."""
    scripts = [name for name in map(foreign_script, sample) if name]
    if 2 * len(scripts) > len(sample):
        return max(sorted(scripts), key=scripts.count)
    text = " ".join(sample).lower()
    words = re.findall(r"[^\W\d_]+", text)
    uses = {name: sum(map(set(small.split()).__contains__, words)) for name, small in SMALL_WORDS.items()}
    name = max(uses, key=uses.__getitem__)
    return name if len(words) >= 20 and 8 * uses[name] > len(words) + len(HAN.findall(text)) else None
