"""Finds what would identify a private person in a text, so that it is neither quoted nor counted as a word."""

import re

_GAP = "[- －]?"
_EMAIL = r"(?<![A-Za-z0-9._%+-])[A-Za-z0-9._%+-]+[@＠][A-Za-z0-9-]+(?:[.．][A-Za-z0-9-]+)+"
_NUMBERS = (
    rf"\d{{6}}{_GAP}(?:19|20|１９|２０)\d\d[01０１]\d[0-3０-３]\d{_GAP}\d{{3}}[\dXxＸ]",  # a Chinese identity card
    rf"(?:86{_GAP})?[1１][3-9３-９]\d{_GAP}\d{{4}}{_GAP}\d{{4}}",  # a Chinese mobile phone
    rf"[0０]\d{{2,3}}[)）]?{_GAP}\d{{3,4}}{_GAP}\d{{4}}",  # a landline with its area code
    r"\d{3}(?:\) ?|[-. ])\d{3,4}[-. ]\d{3,4}",  # a service number, or a North American one
    r"(?<=\+)\d{1,3}(?:[-. ()]{0,2}\d){7,12}",  # any number after its country's code
    r"\d{3}-\d\d-\d{4}",  # a social security number
)
_NUMBER = rf"(?=\d)(?<!\d)(?<!\d\.)(?:{'|'.join(_NUMBERS)})(?!\d)"
_LONG_NUMBER = r"(?<!\d)(?<!\d\.)\d{11,}[Xx]?"  # older identity cards, bank cards and accounts
_LABEL = r"(?:电话|手机|热线|致电|联系|身份证|护照|微信|(?i:(?<![a-z])(?:tel|phone|qq|vx|wechat)))(?:号码?|方式)?"
_ANNOUNCED = rf"(?P<label>{_LABEL}[是为:：. ]{{0,3}})(?:\d{{3,4}}[- ]\d{{4}}|[A-Za-z_]{{0,20}}\d{{5,}})[A-Za-z0-9_]*"
_MENTION = r"[@＠][\w·-]{1,30}"

CONTACT = re.compile(f"{_EMAIL}|{_NUMBER}")
_PRIVATE = re.compile(f"{_EMAIL}|{_NUMBER}|{_LONG_NUMBER}|{_ANNOUNCED}|{_MENTION}")
_POSSIBLY = re.compile(
    r"[@＠]|\d\d\d(?:[-. ()（）－]{0,2}\d){2}|\+\d"
)  # far quicker, and spares most texts the full search


def masked(text: str, mask: str = "***") -> str:
    """The text without phone numbers, e-mail addresses, identity numbers and @names.

    >>> masked("回复@小明:请打 138-0000-0000 或写信到 a@example.com，2019 年的 35.5 元")
    '回复***:请打 *** 或写信到 ***，2019 年的 35.5 元'
    """
    if not _POSSIBLY.search(text):
        return text
    return _PRIVATE.sub(lambda found: (found["label"] or "") + mask, text)
