"""The works that a methods paragraph cites, besides each method's own."""

from cdwork.messages import Lang
from cdwork.methods.works import Work

CO_WORD = Work(
    "Callon, M.; Courtial, J.-P.; Laville, F.",
    1991,
    "Co-word analysis as a tool for describing the network of interactions between basic and technological research: "
    "The case of polymer chemistry",
    "Scientometrics",
    22,
    1,
    "155-205",
)
BOOTSTRAP = Work(
    "Hennig, C.",
    2007,
    "Cluster-wise assessment of cluster stability",
    "Computational Statistics & Data Analysis",
    52,
    1,
    "258-271",
)
CURVEBALL = Work(
    "Strona, G.; Nappo, D.; Boccacci, F.; Fattorini, S.; San-Miguel-Ayanz, J.",
    2014,
    "A fast and unbiased procedure to randomize ecological binary matrices with fixed row and column totals",
    "Nature Communications",
    5,
    pages="4114",
)
WILSON = Work(
    "Wilson, E. B.",
    1927,
    "Probable inference, the law of succession, and statistical inference",
    "Journal of the American Statistical Association",
    22,
    158,
    "209-212",
)
HOLM = Work(
    "Holm, S.",
    1979,
    "A simple sequentially rejective multiple test procedure",
    "Scandinavian Journal of Statistics",
    6,
    2,
    "65-70",
)
BURSTS = Work(
    "Kleinberg, J.",
    2002,
    "Bursty and hierarchical structure in streams",
    "Proceedings of the Eighth ACM SIGKDD International Conference on Knowledge Discovery and Data Mining",
    pages="91-101",
    kind="C",
    publisher="New York: ACM",
)
EVOLUTION = Work(
    "Cobo, M. J.; López-Herrera, A. G.; Herrera-Viedma, E.; Herrera, F.",
    2011,
    "An approach for detecting, quantifying, and visualizing the evolution of a research field: "
    "A practical application to the Fuzzy Sets Theory field",
    "Journal of Informetrics",
    5,
    1,
    "146-166",
)
KEYNESS = Work(
    "Dunning, T.",
    1993,
    "Accurate methods for the statistics of surprise and coincidence",
    "Computational Linguistics",
    19,
    1,
    "61-74",
)
PRICE = Work(
    "Price, D. J. de S.", 1963, "Little science, big science", kind="M", publisher="New York: Columbia University Press"
)


class Citations:
    """Cites by number in Chinese, as GB/T 7714 does, and by author and year in English, as APA does."""

    def __init__(self, lang: Lang) -> None:
        self.lang, self._cited = lang, list[Work]()

    def __call__(self, work: Work) -> str:
        if work not in self._cited:
            self._cited.append(work)
        return f"[{self._cited.index(work) + 1}]" if self.lang == "zh" else f"({work.in_text})"

    @property
    def references(self) -> dict[str, Work]:
        """Each line of the list, with its work."""
        if self.lang == "zh":
            return {f"[{number}] {work.set_in('zh')}": work for number, work in enumerate(self._cited, 1)}
        return {work.set_in("en"): work for work in sorted(self._cited, key=lambda work: (work.authors, work.year))}
