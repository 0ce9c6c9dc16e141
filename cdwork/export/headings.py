"""What tables, their columns and their codes are called, for readers."""

from typing import Any

import pandas as pd

from cdwork.graph.measures import MEASURES
from cdwork.messages import Text, said

HEADINGS = {
    "abbreviation": Text("Abbreviation", "简称"),
    "acronym": Text("Acronym", "首字母缩写"),
    "after": Text("After pruning", "剪枝后"),
    "agreement": Text("Agreement", "一致性"),
    "alone": Text("Lone words", "未归入主题的词"),
    "appear": Text("Appear", "出现"),
    "attraction": Text("Attraction", "吸引力"),
    "backbone": Text("Backbone", "骨干社区"),
    "balance": Text("Balance", "均衡"),
    "before": Text("Before pruning", "剪枝前"),
    "betweenness": Text("Betweenness", "中介中心性"),
    "betweenness_centralisation": Text("Betweenness centralisation", "中介中心势"),
    "bracketed": Text("Bracketed", "括号中的别名"),
    "centrality": Text("Centrality", "向心度"),
    "change": Text("Change", "变化"),
    "closeness": Text("Closeness", "接近中心性"),
    "clustering": Text("Clustering", "聚类"),
    "coherence": Text("Coherence", "连贯性"),
    "communities": Text("Communities", "社区数"),
    "community": Text("Theme", "主题"),
    "components": Text("Connected parts", "连通分量数"),
    "conductance": Text("Conductance", "传导率"),
    "confidence": Text("Confidence", "置信度"),
    "consistency": Text("Consistency", "互监督"),
    "continue": Text("Continue", "延续"),
    "copies": Text("Near-copies", "雷同文档占比"),
    "core": Text("k-core", "k 核"),
    "coverage": Text("Coverage", "覆盖率"),
    "degree": Text("Degree", "度"),
    "degree_centralisation": Text("Degree centralisation", "度数中心势"),
    "density": Text("Density", "密度"),
    "distance": Text("Distance", "距离"),
    "document": Text("Document", "文档编号"),
    "documents": Text("Documents", "文档占比"),
    "earlier": Text("Earlier", "前期占比"),
    "edges": Text("Edges", "边数"),
    "eigenvector": Text("Eigenvector", "特征向量中心性"),
    "elsewhere": Text("Elsewhere", "其他组的占比"),
    "end": Text("End", "结束"),
    "epoch": Text("Epoch", "训练轮次"),
    "falling": Text("Falling", "下降"),
    "first": Text("First", "词 1"),
    "frequency": Text("Document frequency", "文档频率"),
    "group": Text("Group", "分组"),
    "high": Text("High", "区间上限"),
    "inclusion": Text("Inclusion", "包容指数"),
    "item": Text("Item", "项目"),
    "largest": Text("Largest", "最大主题占比"),
    "later": Text("Later", "后期占比"),
    "level": Text("Level", "剪枝水平"),
    "log_likelihood": Text("Log-likelihood", "对数似然比"),
    "low": Text("Low", "区间下限"),
    "mean": Text("Mean", "平均时间"),
    "mean_degree": Text("Mean degree", "平均度"),
    "mean_path_length": Text("Mean path length", "平均路径长度"),
    "mean_tie": Text("Mean tie value", "平均连接值"),
    "measure": Text("Measure", "指标"),
    "merge": Text("Merge", "合并"),
    "method": Text("Method", "方法"),
    "modularity": Text("Modularity", "模块度"),
    "name": Text("Name", "名称"),
    "neighbours": Text("Neighbours", "每个词最强的边"),
    "next_period": Text("Next period", "下一阶段"),
    "next_theme": Text("Next theme", "下一阶段的主题"),
    "next_words": Text("Next words", "下一阶段的词"),
    "none": Text("None", "不显著"),
    "observed": Text("Observed", "实际数据的模块度"),
    "occurrences": Text("Occurrences", "词频"),
    "other": Text("Leads to theme", "通向主题"),
    "outside": Text("Weight outside", "外部权重占比"),
    "p_value": Text("p", "p 值"),
    "panel": Text("Panel", "子图"),
    "participation": Text("Participation", "参与系数"),
    "period": Text("Period", "时期"),
    "prune": Text("Pruning", "剪枝规则"),
    "reason": Text("Reason", "依据"),
    "reconstruction": Text("Reconstruction", "重构"),
    "replacement": Text("Replacement", "替换为"),
    "resolution": Text("Resolution", "分辨率"),
    "rising": Text("Rising", "上升"),
    "score": Text("Score", "影响力"),
    "second": Text("Second", "词 2"),
    "seed": Text("Seed", "是否为种子"),
    "share": Text("Share", "隶属度"),
    "shared": Text("Shared", "共有的词"),
    "shuffle": Text("Shuffle", "置换序号"),
    "size": Text("Size", "词数"),
    "source": Text("Source", "起点"),
    "spelling": Text("Spelling", "写法不同"),
    "split": Text("Split", "分化"),
    "stable": Text("Stable", "是否稳定"),
    "start": Text("Start", "开始"),
    "strength": Text("Strength", "强度"),
    "stress": Text("Stress", "应力值"),
    "target": Text("Target", "终点"),
    "text": Text("Text", "内容"),
    "theme": Text("Theme", "主题"),
    "themes": Text("Themes", "主题数"),
    "title": Text("Title", "标题"),
    "transitivity": Text("Transitivity", "传递性"),
    "trend": Text("Trend", "趋势"),
    "type": Text("Type", "类型"),
    "typicality": Text("Typicality", "典型度"),
    "unfinished": Text("Unfinished", "是否可能尚未结束"),
    "value": Text("Value", "取值"),
    "weight": Text("Weight", "权重"),
    "word": Text("Word", "词"),
    "words": Text("Words", "主要的词"),
    "drawn": Text("Drawn", "是否绘出"),
    "x": Text("x", "横坐标"),
    "y": Text("y", "纵坐标"),
    "year": Text("Year", "年份"),
    "z": Text("z", "z 值"),
}
CHINESE_SHEETS = {
    "about": "复现信息",
    "all methods": "各方法的归属",
    "authors": "作者",
    "bridges": "桥接词",
    "bursts": "突现词",
    "centrality": "中心性",
    "co-word": "共词矩阵",
    "communities": "词的归属",
    "comparison": "方法比较",
    "crosstab": "分组比较",
    "dissimilarity": "相异矩阵",
    "distinctive": "特征词",
    "documents": "文档的归属",
    "edges": "边",
    "evolution": "主题演化",
    "frequencies": "高频词",
    "institutions": "机构",
    "methods": "研究方法",
    "ochiai": "Ochiai 矩阵",
    "periods": "各时期的数量",
    "sample": "示例数据",
    "shares": "各时期的占比",
    "source": "来源",
    "strategic": "战略坐标",
    "summary": "网络指标",
    "synonyms": "同义词建议",
    "table": "表格",
    "themes": "主题",
    "timeline": "词的时间",
    "trends": "主题趋势",
    "typical": "典型文档",
    "words": "词",
}
CODED = ("measure", "prune", "reason", "trend", "change")  # the columns whose cells are codes of ours
# In tables with a row for a period, a group or a name, these columns mean something else.
OF_RECORDS = {"documents": "篇数", "share": "占比", "first": "首次出现", "core": "是否核心"}


def sheet_name(name: str, lang: str) -> str:
    return CHINESE_SHEETS[name] if lang == "zh" and name in CHINESE_SHEETS else said(name, lang)


def for_readers(table: pd.DataFrame, lang: str) -> pd.DataFrame:
    """One of our tables with its headings in this language. In English they are the table's own."""
    if lang != "zh":
        return table
    # A matrix's columns are the user's words, and others can be themes or groups.
    ours = table.columns.name not in ("community", "group") and list(table.columns) != list(table.index)
    if ours:
        table = table.assign(**{name: table[name].map(_chinese) for name in CODED if name in table})
        if {"period", "group", "name", "theme"}.intersection(table.columns):
            table = table.rename(columns=OF_RECORDS)
        table = table.rename(columns=_chinese)
    if table.index.name in CODED:
        table = table.rename(index={"words": "size"}).rename(index=_chinese)
    return table.rename_axis(index=_chinese(table.index.name))


def _chinese(code: Any) -> Any:
    return MEASURES[code].title.zh if code in MEASURES else HEADINGS[code].zh if code in HEADINGS else code
