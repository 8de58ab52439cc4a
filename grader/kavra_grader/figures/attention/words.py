from ...translation import gettext

TITLE = gettext("Who looks at whom")
NOTE = gettext(
    "Scores, weights and outputs are computed here from Q, K and V, and rounded only for "
    "display. Q, K and V are an illustration: no model runs on this page."
)
INTERFACE = {
    "map": gettext("Weights, in percent. Pick a cell, or move with the arrow keys."),
    "queries": gettext("query"),
    "keys": gettext("key"),
    "causal": gettext("Causal mask"),
    "padding": gettext("Padding mask"),
    "scale": gettext("Multiply Q by"),
    "percent": gettext("{number}%"),
    "hidden": gettext("masked"),
    "pair": gettext("Query “{query}”, key “{key}”"),
    "score": gettext("Score"),
    "weight": gettext("Weight"),
    "sum": gettext("Row sum"),
    "output": gettext("Row's output"),
    "replaced": gettext("The mask puts −∞ in place of {score}."),
    "matrices": gettext("Q, K and V"),
}
