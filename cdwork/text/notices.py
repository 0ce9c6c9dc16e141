"""Removes what a platform or a publisher adds to a text, which would otherwise make a theme of its own."""

import re

from cdwork.privacy import masked
from cdwork.text.cleaning import HAN_RANGE, LINK

SOCIAL = (
    r"回复(?=\s*[@＠])",
    rf"\[(?:[{HAN_RANGE}]{{1,5}}[A-Za-z]{{0,4}}|[A-Za-z]{{2,10}})\]",  # emoticons such as [doge] and [笑cry]
    r"(?:展开|收起)全文[cd]?|\.\.\.全文|…全文",
    r"O?(?:网页链接|查看图片|抽奖详情)|(?:转发|轉發)微博|分享(?:图片|视频)|图片评论",
    r"L?[\w-]{1,30}的(?:微博|秒拍)视频",
    r"此用户(?:没有|未|未及时)(?:填写|做出)?评[价论](?:内容)?|系统默认好?评[价论]?|评价方未及时做出评价",
    r"\bRT\b",
)
PUBLISHED = (
    # A copyright line runs to the end, unless it is at the start.
    r"(?:(?:Crown )?Copyright:? ?)?(?:©|\([Cc]\) ?(?=\d{4})|Copyright:? (?=\d{4}))"
    r"(?:.{0,300}$|[^.]{0,100}?(?:Ltd|B\.V|Inc|\.))",
    r"Published by [A-Z].{0,200}$|All rights reserved|This article is protected by copyright",
    r"This is an open access article.{0,300}$|\(PsycI(?:NFO|nfo) Database Record",
    r"\[No abstract available\]|(?:Abstract)?\(#br\)|<正>",
    r"\b(?:BACKGROUND|OBJECTIVES?|PURPOSE|AIMS?|METHODS?|RESULTS|CONCLUSIONS?)\b:?",
    r"\b(?:Background|Objectives?|Purpose|Aims?|Methods?|Results|Conclusions?):",
    r"(?:责任编辑|责编)[:：] ?\S{2,4}|版权所有|未经(?:授权|许可)[，,]?(?:不得|禁止|请勿)转载",
)
NOTICE = re.compile("|".join((*SOCIAL, *PUBLISHED)), re.MULTILINE)
# Every notice holds one of these. Looking for them first is many times quicker.
SIGN = re.compile(
    r"[\[@＠©<#]|全文|链接|图片|详情|微博|视频|用户|默认|评价方|编[辑:：]|版权|转载"
    r"|RT|\([Cc]\)|[Cc]opyright|Published|rights|open access"
    r"|PsycI|[a-z]:|ROUND|OBJ|PURP|AIM|METH|RESU|CONC"
)


def own_words(text: str) -> str:
    """The text without links, markup, notices and personal details. A full stop stands where each was.

    >>> own_words("回复@小明:房间干净[doge] 展开全文c").split()
    ['.', '.', ':房间干净', '.', '.']
    """
    text = LINK.sub(" . ", text)
    return masked(NOTICE.sub(" . ", text) if SIGN.search(text) else text, " . ")
