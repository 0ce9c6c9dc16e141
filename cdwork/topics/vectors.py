"""Sentence vectors, which a user may add to the words."""

from typing import Any

import numpy as np

from cdwork import workspace
from cdwork.messages import InputError, Text
from cdwork.model import Corpus
from cdwork.topics.start import unit

COMPONENTS = 96


def sentence_vectors(corpus: Corpus, given: Any) -> np.ndarray:
    """A vector for each document: from an array, or from a sentence-transformers model, its name or its folder."""
    if hasattr(given, "encode") and not isinstance(given, str):
        return np.asarray(given.encode(_texts(corpus)), np.float32)
    if isinstance(given, str) or hasattr(given, "__fspath__"):
        return sentence_vectors(corpus, _model(str(given)))
    try:
        vectors = np.asarray(given, np.float32)
    except (TypeError, ValueError):
        vectors = np.empty(0, np.float32)
    if vectors.ndim != 2 or not vectors.size or not np.isfinite(vectors).all():
        raise InputError(
            "vectors must be a model's name or folder, or a table of finite numbers, a row a document.",
            "vectors 应为模型的名称或文件夹，或者每篇文档一行、不含缺失值的数值表。",
        )
    if len(vectors) != len(corpus.document_index):
        raise InputError(
            f"vectors has {len(vectors):,} rows for {len(corpus.document_index):,} documents. Reading drops blank "
            "rows and duplicates, so make the vectors from corpus.texts.",
            f"vectors 有 {len(vectors):,} 行，而文档有 {len(corpus.document_index):,} 篇。"
            "读取时会去除空行和重复记录，因此请根据 corpus.texts 生成向量。",
        )
    return vectors


def reduced(vectors: np.ndarray) -> np.ndarray:
    """Unit rows of the leading principal components, without what all the documents have in common."""
    centred = unit(vectors)
    centred -= centred.mean(axis=0)
    return unit(centred @ np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :COMPONENTS])


def _model(name: str) -> Any:
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError:
        raise InputError(
            'A model for vectors needs an extra. In cdwork\'s folder, run: pip install ".[vectors]"',
            '使用句向量模型需要另行安装。请在 cdwork 所在的文件夹中运行：pip install ".[vectors]"',
        ) from None
    try:
        return SentenceTransformer(str(workspace.find(workspace.typed(name)) or name))
    except (OSError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise InputError(
            f"Cannot load the model {name}: {reason} Without a network, give the model's folder.",
            f"无法加载模型 {name}：{reason} 如果无法联网，请给出模型所在的文件夹。",
        ) from None


def _texts(corpus: Corpus) -> list[str]:
    """Each document's title and text or, where it has neither, its words."""
    counts, blank = corpus.need_documents(Text("The option vectors", "vectors 选项")), [""] * len(corpus.document_index)
    texts = [
        " ".join(dict.fromkeys(filter(None, both)))
        for both in zip(corpus.quoted_titles or blank, corpus.quoted_texts or blank, strict=True)
    ]
    for row in (row for row, text in enumerate(texts) if not text):
        held = counts.indices[counts.indptr[row] : counts.indptr[row + 1]]
        texts[row] = ", ".join(sorted(corpus.words[position] for position in held))
    return texts
