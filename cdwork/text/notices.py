"""Removes what a platform or a publisher adds to a text, which would otherwise make a theme of its own."""

import re

from cdwork.text.cleaning import HAN_RANGE, LINK
from cdwork.text.privacy import masked

# Each notice, under a pattern that a text must hold to have it. Looking for those first is many times quicker.
SOCIAL = {
    "回复": r"回复(?=\s*[@＠])",
    r"\[": rf"\[(?:[{HAN_RANGE}]{{1,5}}[A-Za-z]{{0,4}}|[A-Za-z]{{2,10}}|No abstract available)\]",  # such as [doge]
    "全文": r"(?:展开|收起)全文[cd]?|\.\.\.全文|…全文",
    "链接|图片|抽奖": r"O?(?:网页链接|查看图片|抽奖详情)|分享图片|图片评论",
    "微博|分享视频": r"(?:转发|轉發)微博|分享视频",
    "博视频|拍视频": r"[\w-]{1,30}的(?:微博|秒拍)视频",
    "此用户|系统默认|评价方": r"此用户(?:没有|未|未及时)(?:填写|做出)?评[价论](?:内容)?"
    "|系统默认好?评[价论]?|评价方未及时做出评价",
    "RT ": r"\bRT (?=@)",
}
PUBLISHED = {
    # A copyright line runs to the end, unless it is at the start.
    r"©|\([Cc]\)|Copyright": r"(?:(?:Crown )?Copyright:? ?)?(?:©|\([Cc]\) ?(?=\d{4})|Copyright:? (?=\d{4}))"
    r"(?:.{0,300}$|[^.]{0,100}?(?:Ltd|B\.V|Inc|\.))",
    "Published by|All rights|This [ai]": r"Published by [A-Z].{0,200}$|All rights reserved"
    r"|This article is protected by copyright|This is an open access article.{0,300}$",
    r"\(Psyc|\(#br|<正>": r"\(PsycI(?:NFO|nfo) Database Record|(?:Abstract)?\(#br\)|<正>",
    "BACKG|OBJEC|PURPO|AIMS?:|METHO|RESUL|CONCL": r"\b(?:BACKGROUND|OBJECTIVES?|PURPOSE|AIMS?|METHODS?"
    r"|RESULTS|CONCLUSIONS?)\b",
    "d:|e:|m:|n:|s:": r"\b(?:Background|Objectives?|Purpose|Aims?|Methods?|Results|Conclusions?):",
    "责任编辑|责编|版权|转载": r"(?:责任编辑|责编)[:：] ?\w{2,4}|版权所有"
    "|未经(?:授权|许可)[，,]?(?:不得|禁止|请勿)转载",
}
NOTICES = [(re.compile(sign), re.compile(notice, re.MULTILINE)) for sign, notice in (SOCIAL | PUBLISHED).items()]
ANY_SIGN = re.compile("|".join([*SOCIAL, *PUBLISHED]))


def own_words(text: str) -> str:
    """The text without links, markup, notices and personal details. A full stop stands where each was.

    >>> own_words("回复@小明:房间干净[doge] 展开全文c").split()
    ['.', '.', ':房间干净', '.', '.']
    """
    text = LINK.sub(" . ", text)
    if ANY_SIGN.search(text):
        for sign, notice in NOTICES:
            text = notice.sub(" . ", text) if sign.search(text) else text
    return masked(text, " . ")
