from ...translation import gettext

TITLE = gettext("Choosing the next token")
NOTE = gettext(
    "The probabilities are computed here from the logits, and the draws are random. The logits "
    "are an illustration: a real model scores its whole vocabulary anew after each token."
)
INTERFACE = {
    "token": gettext("Token"),
    "logit": gettext("Logit"),
    "probability": gettext("Probability"),
    "step": gettext("Step {step} of {steps}"),
    "temperature": gettext("Temperature"),
    "topK": gettext("Top-k"),
    "topP": gettext("Top-p"),
    "off": gettext("off"),
    "cut": gettext("cut"),
    "outline": gettext(
        "A dashed outline shows what a cut token had. What is kept is scaled to add up to 1. Top-k "
        "applies first."
    ),
    "choice": gettext("Choice"),
    "greedy": gettext("Greedy"),
    "sample": gettext("Sample"),
    "append": gettext("Append a token"),
    "again": gettext("Start over"),
    "draws": gettext("Draw {draws} times"),
    "tally": gettext("In {draws} draws: {counts}."),
    "took": gettext("Took “{token}”, the likeliest, at {probability}."),
    "drew": gettext("Drew “{token}”, which had a probability of {probability}."),
    "end": gettext("That was the last step."),
}
