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


class Citations:
    """Numbers references in the order in which they are first cited."""

    def __init__(self) -> None:
        self.references: list[str] = []

    def __call__(self, reference: str) -> str:
        if reference not in self.references:
            self.references.append(reference)
        return f"[{self.references.index(reference) + 1}]"
