from ...translation import gettext

TITLE = gettext("Through a block, step by step")
NOTE = gettext(
    "The shapes are computed from the block's sizes, which are an illustration. No values flow "
    "through this diagram, and it leaves out the batch axis and dropout."
)
INTERFACE = {
    "order": gettext("Where the norm stands"),
    "pre": gettext("Pre-norm"),
    "post": gettext("Post-norm"),
    "formula-pre": gettext("x + sublayer(norm(x))"),
    "formula-post": gettext("norm(x + sublayer(x))"),
    "back": gettext("Back"),
    "next": gettext("Next"),
    "stages": gettext("Stages of the block"),
    "step": gettext("Stage {step} of {steps}"),
    "input": gettext("Input"),
    "output": gettext("Output"),
    "norm": gettext("Layer norm"),
    "add": gettext("Add the residual"),
    "self-attention": gettext("Self-attention"),
    "masked-self-attention": gettext("Masked self-attention"),
    "cross-attention": gettext("Cross-attention"),
    "feed-forward": gettext("Feed-forward"),
    "source": gettext("Encoder's output"),
    "queries": gettext("Q, in heads"),
    "keys": gettext("K and V, in heads"),
    "weights": gettext("Weights"),
    "widened": gettext("Hidden layer"),
    "result": gettext("Result"),
}
# What each stage does.
INTERFACE |= {
    "about-input": gettext("One row for each token, of width {width}."),
    "about-pre": gettext(
        "Each row is normalised on its own, for the sublayer to read. The residual path keeps x as "
        "it was."
    ),
    "about-post": gettext(
        "Each row of the sum is normalised on its own. The residual path goes through this norm "
        "too."
    ),
    "about-self-attention": gettext(
        "Each token looks at every token of its own sequence. Queries, keys and values all come "
        "from the same rows."
    ),
    "about-masked-self-attention": gettext(
        "Each token looks at itself and at the tokens before it. The causal mask hides the rest."
    ),
    "about-cross-attention": gettext(
        "The queries come from this sequence, and the keys and values from the encoder's output. "
        "Each query gives one row of the result."
    ),
    "about-feed-forward": gettext(
        "Each row goes on its own from width {width} to {hidden}, through ReLU, and back. No token "
        "sees another here."
    ),
    "about-add": gettext(
        "The sublayer's result is added to the x that went around it, so the two must have the "
        "same shape."
    ),
    "about-output": gettext("The output has the shape of the input, so another block can follow."),
}
