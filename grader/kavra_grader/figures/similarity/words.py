from ...translation import gettext

TITLE = gettext("How alike are two words?")
NOTE = gettext(
    "The cosine and the angle are computed here from the vectors. The vectors are an "
    "illustration: learnt embeddings have hundreds of numbers, and their axes have no names."
)
INTERFACE = {
    "first": gettext("First word, a"),
    "second": gettext("Second word, b"),
    "axis": gettext("Axis"),
    "product": gettext("Product"),
    "dot": gettext("Dot product"),
    "length": gettext("Length of {name}"),
    "cosine": gettext("Cosine"),
    "summary": gettext("“{a}” and “{b}”: cosine\xa0{cosine}, angle\xa0{angle}."),
    "plane": gettext(
        "The true angle and relative lengths, turned so that the first arrow points right. The "
        "scale under the arrows reads the cosine."
    ),
}
