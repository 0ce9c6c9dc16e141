"""Every option of a report, declared once. The command, options.yaml and the notebook all read this class."""

from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields
from typing import Any, Literal, NamedTuple, Self

from cdwork.messages import InputError, Lang, Text, speaking, unknown
from cdwork.options import Count, NonNegative, Positive, Whole, check, same

Stage = Literal["input", "reading", "building", "detecting", "revising", "continuing", "reporting"]
TimeUnit = Literal["year", "month", "day"]
Words = list[str] | str

PARAMETER = Text("parameter", "参数")


class About(NamedTuple):
    """What an option is for. `example` is Python, and `common` options are offered first."""

    stage: Stage
    help: Text
    example: str
    common: bool


def option(stage: Stage, en: str, zh: str, example: str, default: Any = None, common: bool = False) -> Any:
    return field(default=default, metadata={"about": About(stage, Text(en, zh), example, common)})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The options of a report. None or "" stands for the default, except that ``prune=None`` keeps every edge.

    `reading`, `building`, `detecting`, `revising` and `reporting` hold those for `read`, `network`, `detect`, `revise`
    and `Report`. `cdwork.run` takes all those steps.

    >>> settings = Settings(k=5, drop="东西")
    >>> settings.reading, settings.detecting
    ({'drop': '东西'}, {'k': 5})
    """

    input: Any = option(
        "input",
        "A file, folder or zip; by default data/raw, or else the sample.",
        "数据文件、文件夹或 zip；默认读取 data/raw，其中没有文件时使用示例。",
        '"选词矩阵.xlsx"',
        common=True,
    )
    k: Count | None = option(
        "detecting", "The number of themes; by default it is chosen.", "主题个数；默认自动确定。", "6", common=True
    )
    drop: Words | None = option(
        "reading",
        "Words to leave out, or a file of them.",
        "要删除的词，或列出这些词的文件。",
        '"东西, 有点"',
        common=True,
    )
    synonyms: Any = option(
        "reading",
        "Words and their replacements, or a two-column file.",
        "要合并的同义词，或分两列写出原词和替换词的文件。",
        '{"宾馆": "酒店"}',
        common=True,
    )
    where: Mapping[str, Any] | None = option(
        "reading", "Which documents to keep.", "只分析符合条件的文档。", '{"year": "2010-2018"}', common=True
    )
    by: str | None = option(
        "reporting",
        "A column whose groups are to be compared.",
        "按哪一列分组比较，如类别、评分或期刊。",
        '"评价"',
        common=True,
    )
    min_frequency: Count | None = option(
        "building",
        "Analyse only the words in this many documents or more.",
        "只分析频次不低于此数的词。",
        "5",
        common=True,
    )
    top: Count | None = option(
        "building", "Analyse only this many of the commonest words.", "只分析这么多个高频词。", "100", common=True
    )
    resolution: Positive | None = option(
        "detecting",
        "Above 1 gives more themes, below 1 fewer.",
        "大于 1 时主题更多，小于 1 时更少。",
        "1.5",
        common=True,
    )
    lang: Lang | None = option(
        "reporting",
        "zh or en; by default the report follows the words.",
        "zh 为中文，en 为英文；默认报告与词的语言一致。",
        '"zh"',
        common=True,
    )
    output_dir: Any = option(
        "reporting",
        "The report's folder; by default data/processed/report, or else report.",
        "报告所在的文件夹；默认为工作区的 data/processed/report 或 report。",
        '"data/processed/first"',
        common=True,
    )

    column: str | None = option("reading", "The column of keywords or text.", "关键词或正文所在的列。", '"摘要"')
    sheet: str | int | None = option("reading", "The worksheet to read.", "要读取的工作表。", '"Sheet2"')
    kind: str | None = option(
        "reading", "What the file is, if the guess was wrong.", "文件类型，识别有误时填写。", '"text"'
    )
    encoding: str | None = option("reading", "A text file's encoding.", "文本文件的编码。", '"gb18030"')
    separator: str | None = option("reading", "What stands between cells.", "单元格之间的分隔符。", '"tab"')
    word_separator: str | None = option("reading", "What stands between words.", "词与词之间的分隔符。", '"/"')
    directed: bool | None = option("reading", "Whether the edges have a direction.", "边是否有方向。", "True")
    pos: Words | None = option(
        "reading", "The parts of speech to keep from Chinese.", "中文分词后保留的词性。", '"n, vn"'
    )
    stop_words: Words | None = option("reading", "More stop words.", "补充的停用词。", '"停用词.txt"')
    user_words: Words | None = option("reading", "Words to keep whole.", "分词时不应切开的词。", '"精准扶贫, 乡村振兴"')
    duplicates: Literal["drop", "keep"] = option(
        "reading", "keep keeps repeated records.", "设为 keep 则保留重复的记录。", '"keep"', "drop"
    )
    leave_out: Any = option(
        "reading", "Documents to leave out, by their ids.", "要排除的文档的编号。", '{"广告": [3, 17]}'
    )
    edits: list[Mapping[str, Any]] | None = option(
        "reading",
        "Further steps of cd.edit, in order.",
        "依次执行的其他 cd.edit 步骤。",
        '[{"top": 80}, {"drop": "书"}]',
    )

    measure: str = option("building", "How to weigh pairs of words.", "词对的关联度量。", '"ochiai"', "auto")
    prune: str | None = option(
        "building", "How to prune; None keeps every edge.", "剪枝规则；None 表示保留全部的边。", '"tree"', "auto"
    )
    level: NonNegative | None = option("building", "The pruning rule's setting.", "剪枝规则的参数。", "10")

    method: str | None = option("detecting", "How to find the themes.", "发现主题的方法。", '"girvan_newman"')
    vectors: Any = option(
        "detecting", "A sentence-transformers model, by name or folder.", "句向量模型的名称或文件夹。", '"models/bge"'
    )
    method_options: Mapping[str, Any] | None = option(
        "detecting", "Any other options of the method.", "该方法的其他选项。", '{"steps": 5}'
    )
    seed: Whole = option("detecting", "The random seed.", "随机种子。", "1", 0)

    names: Any = option(
        "revising",
        "Names for themes, each given by a word of it.",
        "为主题命名，用其中任一个词指代主题。",
        '{"酒店": "住宿"}',
    )
    merge: Any = option("revising", "Themes to make one.", "要合并的主题。", '[["孩子", "作者"]]')
    split: Any = option("revising", "Themes to divide in two.", "要一分为二的主题。", '["酒店"]')
    move: Any = option(
        "revising", "Words, and the themes to move them to.", "要移动的词，以及移入哪个主题。", '{"价格": "酒店"}'
    )
    revisions: Any = option(
        "revising", "Further steps of cd.revise, in order.", "依次执行的其他 cd.revise 步骤。", '[{"split": ["作者"]}]'
    )

    steps: Any = option(
        "continuing",
        "Steps of any kind to take on the themes, in order. An edit there keeps them.",
        "划分主题之后依次执行的各类步骤；其中的 edit 不会改变已有的主题。",
        '[{"edit": {"drop": "对策"}}]',
    )
    periods: Any = option(
        "reporting",
        "The periods of evolution: how many, or their spans.",
        "演化分析的阶段数，或各阶段的起止时间。",
        '"2000-2009, 2010-2018"',
    )
    time_unit: TimeUnit | None = option(
        "reporting",
        "year, month or day; by default it suits the span.",
        "year、month 或 day；默认按时间跨度选择。",
        '"month"',
    )
    runs: Whole | None = option(
        "reporting", "Resamples for stability; 0 skips it.", "稳定性检验的次数；0 表示跳过。", "100"
    )
    shuffles: Whole | None = option(
        "reporting", "Shuffles for significance; 0 skips it.", "显著性检验的次数；0 表示跳过。", "999"
    )
    greyscale: bool = option(
        "reporting", "Tell themes apart by shape, for printing.", "用形状区分主题，便于黑白打印。", "True", False
    )
    compare: bool = option(
        "reporting", "Whether to run the other methods too.", "是否同时运行其他方法。", "False", True
    )

    def __post_init__(self) -> None:
        with speaking(self.lang):
            for each in fields(self):
                object.__setattr__(self, each.name, _checked(each, getattr(self, each.name)))

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """From options by name. A name that is not one is refused, with the likely spelling."""
        with speaking(values.get("lang")):
            for name in values:
                if name not in OPTIONS:
                    raise unknown(PARAMETER, name, OPTIONS)
        return cls(**values)

    def changed(self, stage: Stage | None = None) -> dict[str, Any]:
        """The options that are not at their defaults: all of them, or those of one stage."""
        values = {name: getattr(self, name) for name, about in OPTIONS.items() if stage in (None, about.stage)}
        return {name: value for name, value in values.items() if not is_default(name, value)}

    @property
    def reading(self) -> dict[str, Any]:
        return self.changed("reading")

    @property
    def building(self) -> dict[str, Any]:
        return self.changed("building")

    @property
    def detecting(self) -> dict[str, Any]:
        options = self.changed("detecting")
        own = options.pop("method_options", {})
        return {**options, **own}

    @property
    def revising(self) -> dict[str, Any]:
        return self.changed("revising")

    @property
    def reporting(self) -> dict[str, Any]:
        return self.changed("reporting")


OPTIONS: dict[str, About] = {each.name: each.metadata["about"] for each in fields(Settings)}
DEFAULTS: dict[str, Any] = {each.name: each.default for each in fields(Settings)}


def is_default(name: str, value: Any) -> bool:
    return name in DEFAULTS and same(value, DEFAULTS[name])


def _checked(declared: Field, value: Any) -> Any:
    name = declared.name
    if (isinstance(value, str | list | dict) and not value) or (value is None and name != "prune"):
        return declared.default
    if name in ("input", "output_dir", "by") and isinstance(value, int | float):
        return str(value)  # papermill and YAML turn a name such as 2024 into a number
    if name == "method_options" and not isinstance(value, Mapping):
        example = OPTIONS[name].example
        raise InputError(
            f"{name} must be a mapping such as {example}, not {value!r}.",
            f"{name} 应写成 {example} 的形式，而不是 {value!r}。",
        )
    return check(name, value, declared.type)
