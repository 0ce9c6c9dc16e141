"""Make data/samples/模拟文献.csv: invented records with years, groups and authors, and some planted changes."""

from pathlib import Path

import numpy as np
import pandas as pd

PATH = Path(__file__).parent.parent / "data" / "samples" / "模拟文献.csv"
PAPERS, YEARS = 600, np.arange(2012, 2024)
TOPICS = [
    "人工智能 智慧教育 学习分析 大数据 个性化学习 人机协同 智能导师 教育伦理 知识图谱 算法 自适应学习 数据素养",
    "在线学习 混合式教学 慕课 翻转课堂 学习投入 居家学习 学习体验 微课 教学交互 学习平台 自主学习 课程设计",
    "教师发展 职前培养 教学反思 教研活动 职业认同 师范生 校本研修 实践知识 职业倦怠 名师工作室 师德 实习",
    "教育公平 乡村学校 城乡差距 留守儿童 资源配置 义务教育 均衡发展 随迁子女 家庭背景 财政投入 择校 寄宿制",
    "课程改革 核心素养 教材 课程标准 跨学科 综合实践 学业评价 校本课程 大单元 作业设计 考试改革 项目式学习",
]
GENERAL = ["影响因素", "实证研究", "路径", "对策", "中小学", "高校", "比较研究", "政策"]
BURSTS = {"慕课": (2014, 2016), "居家学习": (2020, 2021)}


def paper(number: int, random: np.random.Generator) -> dict[str, object]:
    year = random.choice(YEARS, p=(YEARS - 2004) / (YEARS - 2004).sum())
    core, late = random.random() < 0.4, (year - YEARS[0]) / (YEARS[-1] - YEARS[0])
    # The first topic rises and the last falls. The fourth is commoner in core journals, and the third elsewhere.
    weights = np.array([0.2 + 2.2 * late**2, 1, 0.5 if core else 1.4, 1.7 if core else 0.6, 1.8 - 1.4 * late])
    topic = random.choice(len(TOPICS), p=weights / weights.sum())
    words = TOPICS[topic].split()
    chances = 1 / (np.arange(len(words)) + 2)
    for word, (first, last) in BURSTS.items():
        if word in words:
            chances[words.index(word)] = 2 if first <= year <= last else 0.02
    own = random.choice(words, random.integers(3, 5), replace=False, p=chances / chances.sum()).tolist()
    other = random.choice(GENERAL if random.random() < 0.7 else random.choice(TOPICS).split())
    team = 3 * topic + random.integers(3)
    members = random.choice(8, random.integers(1, 4), replace=False, p=np.array([8, 4, 2, 2, 1, 1, 1, 1]) / 20)
    return {
        "题名": f"模拟文献 {number}：{own[0]}与{own[1]}",
        "作者": ";".join(f"作者{chr(ord('A') + team)}{'甲乙丙丁戊己庚辛'[member]}" for member in members),
        "机构": f"机构{team + 1:02}",
        "期刊": f"期刊{'甲乙丙'[random.integers(3)] if core else '丁戊己'[random.integers(3)]}",
        "期刊类别": "核心期刊" if core else "普通期刊",
        "年份": year,
        "关键词": ";".join(dict.fromkeys([*own, other])),
        "摘要": f"本条记录由程序生成。文章讨论{own[0]}与{own[1]}的关系，并涉及{own[2]}。",
    }


if __name__ == "__main__":
    generator = np.random.default_rng(0)
    table = pd.DataFrame([paper(number, generator) for number in range(1, PAPERS + 1)])
    table.to_csv(PATH, index=False, encoding="utf-8-sig", lineterminator="\n")
