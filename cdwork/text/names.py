"""Authors, institutions and DOIs, each in one form whatever database wrote it."""

import re

from cdwork.text.cleaning import HAN, HAN_RANGE
from cdwork.text.privacy import masked

JOINT = "; "  # between the names of one record
BETWEEN_NAMES = re.compile(r"[;；|\n]")
BETWEEN_CHINESE_NAMES = re.compile(rf"[,，、/]|(?<=[{HAN_RANGE}]{{2}})\s+(?=[{HAN_RANGE}]{{2}})")
AFTER_INITIALS = re.compile(r"( [A-Z][A-Z.-]{0,5}), (?![A-Z]\.|Jr)")  # Doe A., Roe B.
# Scopus's ids, and marks that point to addresses.
FOOTNOTE = re.compile(r"\([\d\s]+\)|\[[\d,\s]+\]|(?<![\d*])[\d*]+$")
WHOSE = re.compile(r"/?\[[^\[\]]*\]")  # the authors at an address, in Web of Science and CSSCI
CHINESE_BODY = re.compile("大学|学院|学校|党校|研究|中心|公司|集团|[院所局部委厅系馆社站办会室行府处]$")
# The first of these that an address holds names its institution, rather than a part of it.
BODIES = [re.compile(rf"\b(?:{name})") for name in ("Univ", "Acad|Hosp", "Inst|Coll|Polytech", "Cent|Ctr|Lab|Sch")]
DOI = re.compile(r"10\.\d{4,9}/\S+")


def authors(cell: str) -> str:
    """
    >>> authors("张三,李四;"), authors("Doe A., Roe B.C."), authors("Doe, Ann (123)\\nRoe, B")
    ('张三; 李四', 'Doe A.; Roe B.C.', 'Doe, Ann; Roe, B')
    """
    cell = re.sub(r"\[[\d,\s]+\]", "", cell)
    if HAN.search(cell):
        cell = BETWEEN_CHINESE_NAMES.sub(";", cell)
    elif not BETWEEN_NAMES.search(cell):
        cell = AFTER_INITIALS.sub(r"\1;", cell).replace(" and ", ";")
        names = cell.split(", ")
        if len(names) > 2 and all(" " in name for name in names):  # Ann Doe, Bob Roe, Cy Poe
            cell = ";".join(names)
    return _joined([FOOTNOTE.sub("", name) for name in BETWEEN_NAMES.split(cell)])


def surname(names: str) -> str:
    """The first author's family name, which databases agree on when they differ on the rest.

    >>> {surname(names) for names in ("Doe, Ann; Roe, B", "Doe A.", "A. Doe", "Ann Doe", "DOE AB")}
    {'doe'}
    """
    first = names.partition(JOINT)[0]
    family, comma, _ = first.partition(",")
    parts = family.split()
    if HAN.search(first) or not parts:
        return "".join(parts)
    ends_in_initials = not comma and len(parts) > 1 and re.fullmatch(r"[A-Z]{1,3}|([A-Z][.-]+)+", parts[-1])
    return parts[-2 if ends_in_initials else -1].casefold()


def institutions(cell: str) -> str:
    """The institutions in a list of addresses, without their towns and postcodes.

    >>> institutions("甲大学经济学院!成都610071,乙研究所 北京,100001")
    '甲大学经济学院; 乙研究所'
    >>> institutions("[Doe, A; Roe, B] Dept Art, Univ Z, UK")
    'Univ Z'
    """
    found = []
    for address in BETWEEN_NAMES.split(WHOSE.sub(";", masked(cell, ""))):
        if HAN.search(address):
            parts = re.split(r"[,，!！/\s]+", address.replace(".", "").strip())
            found += [part for part in parts if CHINESE_BODY.search(part)] or parts[:1]
        else:
            parts = address.split(",")
            found.append(next((part for body in BODIES for part in parts if body.search(part)), parts[0]).rstrip(". "))
    return _joined([name for name in found if name.strip() != "NA"])


def doi(cell: str) -> str:
    """
    >>> doi("https://doi.org/10.1000/Ab.1"), doi("S0092-8674 [pii]")
    ('10.1000/Ab.1', '')
    """
    found = DOI.search(cell)
    return found[0].rstrip(".,;") if found else ""


def _joined(names: list[str]) -> str:
    return JOINT.join(dict.fromkeys(filter(None, map(str.strip, names))))
