"""The sentences that describe a figure, and how it differs from the expected one."""

from ..translation import gettext, ngettext

A_FIGURE = gettext("a figure")
NOTHING_DRAWN = gettext("you have drawn no data. Call a function such as `plt.plot` with it.")
AXES_COUNT = gettext("the number of subplots with data should be {expected}, but yours is {got}.")
ON_AXES = gettext("in subplot {number}, {remark}")
SWAPPED = gettext("x and y have changed places.")
SCALE = gettext("the scale of the {axis} axis should be {expected}, but yours is {got}.")
SHAPE_MISSING = gettext(
    "a filled area, contour, arrow or slice of the expected plot is missing or has another shape."
)
MISSING_TEXTS = {
    "title": gettext("the plot needs a title."),
    "xlabel": gettext("the x axis needs a label."),
    "ylabel": gettext("the y axis needs a label."),
    "legend": gettext("the plot needs a legend. Give each series a `label`, and call `legend()`."),
}

THE_LINE = gettext("your curve")
NUMBERED_LINE = gettext("your curve number {number}")
LINE_COUNT = gettext("the number of curves should be {expected}, but yours is {got}.")
LINE_START = gettext("{line} starts at x = {got}; it should start at {expected}.")
LINE_END = gettext("{line} ends at x = {got}; it should end at {expected}.")
LINE_LENGTH = gettext("{line} takes another course. It has {got} points, and ours has {expected}.")
LINE_POINT = gettext("{line} passes through {got}; it should pass through {expected}.")
LINE_ELSEWHERE = gettext("{line} is not where it should be.")

POINT_COUNT = gettext("the number of separate points should be {expected}, but yours is {got}.")
POINT = gettext("the point {expected} is missing, and {got} should not be there.")

BAR_COUNT = gettext(
    "the number of bars that are not empty should be {expected}, but yours is {got}."
)
BARS_HORIZONTAL = gettext("the bars should be horizontal.")
BARS_UPRIGHT = gettext("the bars should be upright.")
BAR_PLACE = gettext("you have a bar at {got} where the one at {expected} should be.")
BAR_NAMES = gettext("the bars need their names along the axis.")
BAR_HEIGHT = gettext("the bar at {place} should have the value {expected}, but yours has {got}.")
BAR_BASE = gettext("the bar at {place} should start at {expected}, but yours starts at {got}.")

IMAGE_COUNT = gettext("the number of images should be {expected}, but yours is {got}.")
IMAGE_TRANSPOSED = gettext("the rows and columns of your image have changed places.")
IMAGE_SHAPE = gettext("the image's shape should be {expected}, but yours is {got}.")
IMAGE_CELL = gettext(
    "in row {row} and column {column}, the image should have {expected}, but yours has {got}."
)

# A picture's text alternative. These are plain text, not Markdown.
EMPTY = gettext("An empty figure.")
JOINED = gettext("{first} {second}")
SUBPLOT = gettext("Subplot {number}.")
TEXTS = {
    "title": gettext("Title: {text}."),
    "xlabel": gettext("x axis: {text}."),
    "ylabel": gettext("y axis: {text}."),
}
LOG_SCALE = gettext("The {axis} axis is logarithmic.")
LEGEND = gettext("Legend: {text}.")
CURVE = gettext("A curve from {start} to {end}, with y between {low} and {high}.")
STRAIGHT_LINE = gettext("A straight line across the plot.")
MORE_CURVES = ngettext("{count} more curve.", "{count} more curves.", "count")
POINTS = ngettext(
    "{count} point, between {low} and {high}.", "{count} points, between {low} and {high}.", "count"
)
BARS = ngettext("{count} bar: {values}.", "{count} bars: {values}.", "count")
IMAGE = gettext("An image of {rows} by {columns} cells, with values from {low} to {high}.")
SHAPES = ngettext("{count} other shape.", "{count} other shapes.", "count")
