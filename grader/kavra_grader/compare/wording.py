"""The sentences that describe a difference."""

from ..text import Text

PLACED = Text.of(en="{where}: {remark}", tr="{where}: {remark}")
WITHIN = Text.of(en="{where}, at {path}", tr="{where}, {path} konumunda")
OUTPUT = Text.of(en="Output", tr="Çıktı")
OUTPUT_ITEM = Text.of(en="Output, item {number}", tr="Çıktının {number}. öğesi")
OUTPUT_LINE = Text.of(en="Output, line {number}", tr="Çıktının {number}. satırı")

AN_ARRAY = Text.of(en="an array of shape {shape}", tr="{shape} boyutlu bir dizi")
A_LIST = Text.of(en="{count} item(s), {value}", tr="{count} öğe, {value}")
VALUE = Text.of(
    en="expected {expected}, but got {got}.", tr="beklenen {expected}, seninki ise {got}."
)
SHAPE = Text.of(
    en="the shape should be {expected}, but yours is {got}.",
    tr="boyut {expected} olmalı, seninki ise {got}.",
)
TRANSPOSED = Text.of(
    en="this is the transpose of the right answer: rows and columns have changed places.",
    tr="bu, doğru yanıtın devriği (transpozu): satırlarla sütunlar yer değiştirmiş.",
)
TRANSPOSED_SHAPES = Text.of(
    en="{what} The shape should be {{expected}}, but yours is {{got}}.",
    tr="{what} Boyut {{expected}} olmalı, seninki ise {{got}}.",
).format(what=TRANSPOSED)
SIDES_SWAPPED = Text.of(
    en="expected {expected}, but got {got}: the two sides have changed places.",
    tr="beklenen {expected}, seninki ise {got}: iki kenar yer değiştirmiş.",
)
ONLY_ITS_SHAPE = Text.of(
    en="you gave the array itself, but only its shape is asked for. Use `.shape`.",
    tr="dizinin kendisini verdin, oysa yalnız boyutu isteniyor. `.shape` kullan.",
)
CELLS = Text.of(
    en="the shape is right, but the values differ in {count} of {total} cells. "
    "The first is at {cell}: expected {expected}, but got {got}.",
    tr="boyut doğru, ama {total} hücreden {count} tanesinin değeri farklı. "
    "İlk fark {cell} konumunda: beklenen {expected}, seninki ise {got}.",
)
FACTOR = Text.of(
    en="each of your values is {factor} times the expected one. Check what you scale by.",
    tr="değerlerinin her biri beklenenin {factor} katı. Neyle ölçeklediğine bak.",
)
_NAN_CAUSES = Text.of(
    en="NaN comes from steps like 0/0, inf/inf or inf − inf, often after an `exp` overflowed.",
    tr="NaN; 0/0, inf/inf, inf − inf gibi işlemlerden, çoğu kez de `exp` taşınca ortaya çıkar.",
)
NAN = Text.of(
    en="you got NaN (not a number). {causes}", tr="sonucun NaN (sayı değil). {causes}"
).format(causes=_NAN_CAUSES)
NAN_CELLS = Text.of(
    en="you have NaN (not a number) in {{count}} of {{total}} cells, first at {{cell}}. {causes}",
    tr="{{total}} hücreden {{count}} tanesi NaN (sayı değil); ilki {{cell}} konumunda. {causes}",
).format(causes=_NAN_CAUSES)
ROUND_TO = Text.of(
    en="your numbers are right, apart from the rounding. Round to {decimals} decimal place(s).",
    tr="sayıların doğru, yalnız yuvarlama farklı. Virgülden sonra {decimals} basamağa yuvarla.",
)
ROUND_TO_WHOLE = Text.of(
    en="your numbers are right, apart from the rounding. Round to whole numbers.",
    tr="sayıların doğru, yalnız yuvarlama farklı. En yakın tam sayıya yuvarla.",
)
DO_NOT_ROUND = Text.of(
    en="your numbers look rounded. Keep all their digits.",
    tr="sayıların yuvarlanmış görünüyor. Bütün basamaklarını koru.",
)
WANTS_BOOLEANS = Text.of(
    en="expected `True` or `False`, but got a number.",
    tr="`True` ya da `False` bekleniyordu, sen sayı verdin.",
)
WANTS_NUMBERS = Text.of(
    en="expected a number, but got `True` or `False`.",
    tr="sayı bekleniyordu, sen `True` ya da `False` verdin.",
)
MISSING_KEY = Text.of(en="the key {key} is missing.", tr="{key} anahtarı eksik.")
EXTRA_KEY = Text.of(en="the key {key} should not be there.", tr="{key} anahtarı olmamalı.")
NO_RETURN = Text.of(
    en="a function gives `None` when it ends without `return`.",
    tr="`return` olmadan biten bir fonksiyon `None` döndürür.",
)

NOTHING_PRINTED = Text.of(
    en="Your program printed nothing. Show the result with `print(...)`.",
    tr="Programın hiçbir şey yazdırmadı. Sonucu `print(...)` ile göster.",
)
MISSING_OUTPUT = Text.of(
    en="What you printed is right, but something is missing: {item}.",
    tr="Yazdırdıkların doğru, ama şu eksik: {item}.",
)
EXTRA_OUTPUT = Text.of(
    en="The expected output is there, but so is more, starting with {item}. "
    "Print only what is asked for.",
    tr="Beklenen çıktının yanında başka şeyler de yazdırmışsın; ilki {item}. "
    "Yalnız isteneni yazdır.",
)
FEWER_ITEMS = Text.of(
    en="Your output is also shorter than expected.", tr="Ayrıca çıktın beklenenden kısa."
)
FAR_TOO_LONG = Text.of(
    en="Your output is far longer than expected. Print only what is asked for.",
    tr="Çıktın beklenenden çok daha uzun. Yalnız isteneni yazdır.",
)
MORE_ITEMS = Text.of(
    en="Your output is also longer than expected.", tr="Ayrıca çıktın beklenenden uzun."
)
