"""The default method for keywords and text: themes learnt from every document and word, drawn or not."""

from typing import Any

from cdwork.messages import NOTHING, Text
from cdwork.methods.registry import Found, method
from cdwork.methods.works import Work
from cdwork.options import Count, Positive
from cdwork.topics.document_groups import learnt
from cdwork.topics.topic_model import TopicModel

DESCRIBED = Text(
    "each document was described by the tf-idf of its words and of their parts",
    "以词及其组成部分的 TF-IDF 权重表示每篇文档",
)
WITH_VECTORS = Text(", and by a sentence vector", "，并辅以句向量")
SETTLED = Text(
    "starting from the spectral groups, each document was moved in turn to the theme whose other documents it fits "
    "best, and left without one if it fitted none",
    "从谱聚类所得的分组出发，反复把每篇文档调整到与其最契合的主题，与各主题均不契合的不予归类",
)
COUNTED = Text(
    "the number of themes was chosen by weighing the gain in fit against that number",
    "主题数根据拟合增益与主题数的权衡自动确定",
)


@method(
    Text("Document themes", "文档主题聚类"),
    Text(
        "Groups all the documents by their words and the parts of those words, then gives each word the theme "
        "whose documents it describes best.",
        "依据词及词的组成部分对全部文档聚类，再把每个词归入它最能代表的主题。",
    ),
    Work(
        "Qin, T.; Rohe, K.",
        2013,
        "Regularized spectral clustering under the degree-corrected stochastic blockmodel",
        "Advances in Neural Information Processing Systems 26",
        pages="3120-3128",
        kind="C",
        publisher="Red Hook: Curran Associates",
    ),
    cost=50,
    basis=Text("Spectral clustering", "谱聚类"),
    family="documents",
)
def document_themes(
    model: TopicModel, seed: int, *, k: Count | None = None, resolution: Positive = 1.0, vectors: Any = None
) -> Found:
    """`k` asks for that many themes; otherwise their number is the best one times `resolution`.

    `vectors` adds sentence vectors: an array with a row for each document, or a sentence-transformers model.
    """
    aided = NOTHING if vectors is None else WITH_VECTORS
    steps = [Text(DESCRIBED + aided, DESCRIBED.zh + aided.zh), SETTLED, *([] if k else [COUNTED])]
    return Found(learnt(model, seed, k, resolution, vectors), own_steps=steps)
