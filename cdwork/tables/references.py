"""The works that a methods paragraph cites, besides each method's own."""

MODULARITY = (
    "Newman, M. E. J., & Girvan, M. (2004). Finding and evaluating community structure in networks. "
    "Physical Review E, 69, 026113."
)
CO_WORD = (
    "Callon, M., Courtial, J.-P., & Laville, F. (1991). Co-word analysis as a tool for describing the "
    "network of interactions between basic and technological research: The case of polymer chemistry. "
    "Scientometrics, 22(1), 155–205."
)
DISPARITY = (
    "Serrano, M. Á., Boguñá, M., & Vespignani, A. (2009). Extracting the multiscale backbone of complex "
    "weighted networks. PNAS, 106(16), 6483–6488."
)
BOOTSTRAP = (
    "Hennig, C. (2007). Cluster-wise assessment of cluster stability. Computational Statistics & Data "
    "Analysis, 52(1), 258–271."
)
CURVEBALL = (
    "Strona, G., Nappo, D., Boccacci, F., Fattorini, S., & San-Miguel-Ayanz, J. (2014). A fast and unbiased "
    "procedure to randomize ecological binary matrices with fixed row and column totals. Nature "
    "Communications, 5, 4114."
)
WILSON = (
    "Wilson, E. B. (1927). Probable inference, the law of succession, and statistical inference. Journal of the "
    "American Statistical Association, 22(158), 209–212."
)
HOLM = (
    "Holm, S. (1979). A simple sequentially rejective multiple test procedure. Scandinavian Journal of Statistics, "
    "6(2), 65–70."
)
BURSTS = (
    "Kleinberg, J. (2002). Bursty and hierarchical structure in streams. Proceedings of the Eighth ACM SIGKDD "
    "International Conference on Knowledge Discovery and Data Mining, 91–101."
)
EVOLUTION = (
    "Cobo, M. J., López-Herrera, A. G., Herrera-Viedma, E., & Herrera, F. (2011). An approach for detecting, "
    "quantifying, and visualizing the evolution of a research field: A practical application to the Fuzzy Sets Theory "
    "field. Journal of Informetrics, 5(1), 146–166."
)
KEYNESS = (
    "Dunning, T. (1993). Accurate methods for the statistics of surprise and coincidence. Computational Linguistics, "
    "19(1), 61–74."
)
PRICE = "Price, D. J. de S. (1963). Little Science, Big Science. Columbia University Press."


class Citations:
    """Numbers references in the order in which they are first cited."""

    def __init__(self) -> None:
        self.references: list[str] = []

    def __call__(self, reference: str) -> str:
        if reference not in self.references:
            self.references.append(reference)
        return f"[{self.references.index(reference) + 1}]"
