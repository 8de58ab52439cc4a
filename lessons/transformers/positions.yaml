format: 1
id: positions
language: en
title: {en: "Positions: putting tokens in order", tr: "Konumlar: token'ları sıraya koymak"}
summary:
  en: Tell the model where each token stands, with a learned table, with sines and cosines, or by rotating.
  tr: Her token'ın kaçıncı sırada olduğunu modele öğrenilen bir tabloyla, sinüs ve kosinüsle ya da döndürerek anlat.
steps:
  - text:
      en: |
        *Only cats sleep.* *Cats only sleep.* The same three words make two very different claims.
        **How does a model know which word came first?**

        ## A bag of rows

        You might say that it can see the order of the rows. With made-up embeddings:

        | Position | First sentence | Second sentence |
        |---|---|---|
        | 0 | only (1, 0) | cats (0, 2) |
        | 1 | cats (0, 2) | only (1, 0) |
        | 2 | sleep (1, 1) | sleep (1, 1) |

        But a transformer does not read from left to right. As you will see in the next lesson, a
        token takes its dot product with every row, turns these numbers into shares with a softmax,
        and adds up the rows in those shares. No step asks for a row's *number*. The rows might as
        well be shaken in a bag.
      tr: |
        *Güzel kız konuştu.* *Kız güzel konuştu.* Sözcükler aynı, ama ilkinde güzel olan kız, ikincisinde
        konuşma. **Model, hangi sözcüğün önce geldiğini nereden bilecek?**

        ## Bir torba satır

        "Satırların sırasına bakar" diyebilirsin. Uydurma embedding'lerle yazalım:

        | Konum | İlk cümle | İkinci cümle |
        |---|---|---|
        | 0 | güzel (1, 0) | kız (0, 2) |
        | 1 | kız (0, 2) | güzel (1, 0) |
        | 2 | konuştu (1, 1) | konuştu (1, 1) |

        Ne var ki transformer soldan sağa okumaz. Sonraki derste göreceğin gibi, bir token her satırla
        iç çarpımını alır, bu sayıları softmax ile paylara çevirir ve satırları o paylarla toplar.
        Adımların hiçbiri satırın *numarasını* sormaz. Satırları bir torbaya atıp çalkalasan da olur.

  - id: shuffled-rows-same-mix
    type: choice
    prompt:
      en: >-
        The token *sleep* adds up the rows in this way, once in *Only cats sleep* and once in *Cats only
        sleep*. How do its two results compare?
      tr: >-
        *konuştu* token'ı satırları bu yolla, bir kez *Güzel kız konuştu*, bir kez de *Kız güzel konuştu*
        cümlesinde topluyor. İki sonuç arasında nasıl bir ilişki olur?
    options:
      - id: equal
        text: {en: They are exactly equal, tr: Tıpatıp aynı olurlar}
        correct: true
      - id: swapped
        text: {en: Their two entries change places, tr: İki elemanları yer değiştirir}
        feedback:
          en: Whole rows changed places, not the entries inside them. Each row keeps its own share.
          tr: Yer değiştiren, satırların kendisi; içlerindeki elemanlar değil. Her satırın payı da aynı kalır.
      - id: nearer
        text: {en: Each leans towards the nearer word, tr: Her biri yakındaki sözcüğe doğru kayar}
        feedback:
          en: A share comes from a dot product of two embeddings. Nothing in it says how near they stand.
          tr: Pay, iki embedding'in iç çarpımından gelir. Bu çarpımda sözcüklerin yakınlığına dair bir bilgi yok.
      - id: training
        text: {en: They differ once the model is trained, tr: Model eğitilince farklı olurlar}
        feedback:
          en: Training changes the embeddings, but both sentences would still get the same three rows.
          tr: Eğitim embedding'leri değiştirir, ama iki cümle yine aynı üç satırı alır.
    hints:
      - en: Does any of the three dot products change? Does $a + b + c$ differ from $b + a + c$?
        tr: Üç iç çarpımdan değişen var mı? $a + b + c$ ile $b + a + c$ farklı mı?
    explanation:
      en: >-
        The same rows get the same shares, and a sum does not depend on its order. If order is to matter,
        it has to be written **into the numbers** of the rows.
      tr: >-
        Aynı satırlar aynı payları alır; toplamın sonucu da sıraya bağlı değildir. Sıranın bir önemi
        olacaksa onu satırlardaki **sayıların içine** yazmak zorundayız.

  - text:
      en: |
        ## A vector for each position

        We gave each token a vector by looking it up in a table. Let's do the same for each
        position, with a second table of the same width, and **add** the two:

        | Position | Token | Embedding | Position's vector | Sum |
        |---|---|---|---|---|
        | 0 | only | (1, 0) | (0, 1) | (1, 1) |
        | 1 | cats | (0, 2) | (2, 0) | (2, 2) |
        | 2 | sleep | (1, 1) | (−1, 0) | (0, 1) |

        The position's vector is called a **position encoding**. It belongs to the seat, and not to
        whoever sits there: it is the same in every sentence.

        Doesn't adding spoil the embedding? With two entries it would get crowded. But real rows
        have hundreds, which leaves room to tell "which token" from "where".
      tr: |
        ## Her konuma bir vektör

        Her token'ın vektörünü bir tablodan okumuştuk. Aynısını konumlar için de yapalım: aynı
        genişlikte ikinci bir tablo tutalım ve iki vektörü **toplayalım**:

        | Konum | Token | Embedding | Konumun vektörü | Toplam |
        |---|---|---|---|---|
        | 0 | güzel | (1, 0) | (0, 1) | (1, 1) |
        | 1 | kız | (0, 2) | (2, 0) | (2, 2) |
        | 2 | konuştu | (1, 1) | (−1, 0) | (0, 1) |

        Konumun vektörüne **konum kodlaması** (position encoding) denir. Koltukta oturana değil,
        koltuğa aittir: her cümlede aynıdır.

        Toplamak embedding'i bozmaz mı? İki elemanla yer gerçekten dar. Ama gerçek satırlarda yüzlerce
        eleman bulunur; "hangi token" ile "nerede" bilgisini ayırt etmeye yetecek kadar yer vardır.

  - id: add-positions-by-hand
    type: matrix
    prompt:
      en: >-
        Give the three rows for *Cats only sleep*. The embeddings are *only* $(1, 0)$, *cats* $(0, 2)$ and
        *sleep* $(1, 1)$. Positions 0, 1 and 2 have the vectors $(0, 1)$, $(2, 0)$ and $(-1, 0)$.
      tr: >-
        *Kız güzel konuştu* cümlesinin üç satırını yaz. Embedding'ler: *güzel* $(1, 0)$, *kız* $(0, 2)$,
        *konuştu* $(1, 1)$. 0, 1 ve 2 numaralı konumların vektörleri: $(0, 1)$, $(2, 0)$ ve $(-1, 0)$.
    answer: [[0, 3], [3, 0], [0, 1]]
    hints:
      - en: The tokens move, and the positions' vectors stay. Which token is at position 0 now?
        tr: Token'lar yer değiştiriyor, konumların vektörleri yerinde kalıyor. Şimdi 0. konumda hangi token var?
    explanation:
      en: >-
        The first sentence gave $(1, 1)$, $(2, 2)$ and $(0, 1)$. These are not those rows in another order
        but different rows, so even in a bag the two sentences can be told apart.
      tr: >-
        İlk cümlenin satırları $(1, 1)$, $(2, 2)$ ve $(0, 1)$ idi. Yeni satırlar onların sırası değişmiş
        hâli değil, başka satırlar. İki cümle artık torbanın içinde bile ayırt edilebilir.

  - text:
      en: |
        ## Learned positions

        Where do the positions' vectors come from? The simplest answer is that the model **learns**
        them, just as it learns the embeddings. We choose a longest length in advance, say 1024, and
        make a table with that many rows.

        A shorter text needs only the top of the table. Slices work on an array's rows as they do on
        a list: `a[:2]` is the first two rows.

        The catch is at the other end. The table has no row for position 1024, so this model cannot
        read one token more than it was built for.
      tr: |
        ## Öğrenilen konumlar

        Konum vektörleri nereden gelecek? En basit yanıt şu: model onları da embedding'ler gibi
        **öğrenir**. Baştan bir üst sınır seçeriz, örneğin 1024; o kadar satırı olan bir tablo kurarız.

        Daha kısa bir metne tablonun ilk satırları yeter. Dilimleme, listelerde olduğu gibi dizinin
        satırlarında da çalışır: `a[:2]` ilk iki satırdır.

        Sorun öbür uçta. Tabloda 1024 numaralı konumun satırı yoktur; bu model, baştan belirlenen
        sınırdan bir token fazlasını bile okuyamaz.

  - id: add-learned-positions
    type: code
    uses: [embed]
    prompt:
      en: |
        Write `embed_in_order(ids, table, positions)`. For each id in the list `ids`, it gives the
        token's embedding from `table` plus the row of `positions` for the place where the token stands,
        counted from 0. The result has shape `(len(ids), d)`.

        Both tables have width `d`, and `positions` has at least `len(ids)` rows. Use your
        `embed(ids, table)`, and leave the arguments unchanged.
      tr: |
        `embed_in_order(ids, table, positions)` fonksiyonunu yaz. `ids` listesindeki her id için,
        token'ın `table` içindeki embedding'ine, `positions` tablosundan token'ın bulunduğu konumun
        satırını eklesin. Konumlar 0'dan başlar. Sonucun şekli `(len(ids), d)` olmalı.

        İki tablonun da genişliği `d`; `positions` en az `len(ids)` satırlı. Kendi `embed(ids, table)`
        fonksiyonunu kullan, argümanları değiştirme.
    starter:
      en: |
        import numpy as np

        def embed_in_order(ids, table, positions):
            # Which token it is, plus where it stands.
            ...
      tr: |
        import numpy as np

        def embed_in_order(ids, table, positions):
            # Hangi token olduğu artı nerede durduğu.
            ...
    solution: |
      import numpy as np

      def embed_in_order(ids, table, positions):
          return embed(ids, table) + positions[:len(ids)]
    tests:
      - name: {en: The same token in two places, tr: Aynı token iki ayrı yerde}
        setup: |
          ids = [1, 0, 1]
          table = np.array([[1.0, 0.0], [0.0, 2.0], [1.0, 1.0], [3.0, -1.0]])
          positions = np.array([[0.0, 1.0], [2.0, 0.0], [-1.0, 0.0], [0.5, 0.5], [0.0, -2.0]])
        call: &in-order embed_in_order(ids, table, positions)
        unchanged: [ids, table, positions]
      - name: {en: Other tables, tr: Başka tablolar}
        hidden: true
        setup: |
          ids = rng.integers(0, 7, size=5).tolist()
          table, positions = rng.normal(size=(7, 3)), rng.normal(size=(9, 3))
        call: *in-order
      - name: {en: A text of the greatest length, tr: Tam sınır uzunluğunda bir metin}
        hidden: true
        setup: |
          ids = rng.integers(0, 4, size=6).tolist()
          table, positions = rng.normal(size=(4, 6)), rng.normal(size=(6, 6))
        call: *in-order
      - name: {en: "A table of whole numbers, and a single token", tr: Tam sayılı bir tablo ve tek token}
        setup: |
          table = np.array([[1, 0], [0, 2], [3, -1]])
          positions = np.array([[0.5, 0.25], [-0.5, 1.5], [2.0, 0.75]])
        call: (embed_in_order([2, 1], table, positions), embed_in_order([1], table, positions))
        unchanged: [table, positions]
    mistakes:
      - id: positions-by-id
        replace: ["positions[:len(ids)]", "positions[ids]"]
        say:
          en: You look the position up by the token's id, so a token gets the same row wherever it stands.
          tr: Konum satırını token'ın id'siyle seçiyorsun; token nerede durursa dursun aynı satırı alıyor.
      - id: positions-not-added
        replace: [" + positions[:len(ids)]", ""]
        say:
          en: These are the embeddings alone. Add the row of each position.
          tr: Bunlar yalnızca embedding'ler. Her konumun satırını da ekle.
      - id: positions-from-the-end
        replace: ["positions[:len(ids)]", "positions[-len(ids):]"]
        say:
          en: You take the last rows of `positions`. The first token needs row 0.
          tr: "`positions` tablosunun son satırlarını alıyorsun. İlk token'a 0 numaralı satır gerekir."
    hints:
      - en: Which rows of `positions` does a text of three tokens need? Do they depend on the ids?
        tr: Üç token'lık bir metne `positions` tablosunun hangi satırları gerekir? Bu, id'lere bağlı mı?
      - en: Slice off the first `len(ids)` rows, and add them to what `embed` gives.
        tr: İlk `len(ids)` satırı dilimle ve `embed`'in sonucuna ekle.
    explanation:
      en: One table is read by id and the other by place. A token that occurs twice now gets two different rows.
      tr: Tablolardan biri id ile, öteki konumla okunur. İki kez geçen bir token artık iki farklı satır alır.

  - text:
      en: |
        ## Positions as clock hands

        Could a formula fill the table, for any length? Adding the position's number itself would
        not do: at position 900, it would drown an embedding whose entries are near 1.

        A clock counts a long way with hands that never leave the dial. Take a hand of length 1
        that starts at twelve and turns by some angle. The **sine** of the angle says how far to
        the right its tip is, and the **cosine** how far up. Both stay between −1 and 1. numpy
        measures angles in **radians**, in which a full turn is about 6.28.

        | The hand points at | Angle | `np.sin` | `np.cos` |
        |---|---|---|---|
        | Twelve | 0 | 0 | 1 |
        | Three | 1.57 | 1 | 0 |
        | Six | 3.14 | 0 | −1 |

        Let one hand turn by 1 radian for each position, and a slower one by 0.01. Each gives two columns:

        | Position | Fast sin | Fast cos | Slow sin | Slow cos |
        |---|---|---|---|---|
        | 0 | 0 | 1 | 0 | 1 |
        | 1 | 0.841 | 0.540 | 0.010 | 1.000 |
        | 2 | 0.909 | −0.416 | 0.020 | 1.000 |
        | 44 | 0.018 | 1.000 | 0.426 | 0.905 |
      tr: |
        ## Saatin kolları

        Tabloyu, her uzunlukta işe yarayan bir formülle dolduramaz mıyız? Konumun numarasını olduğu gibi
        eklemek olmaz: 900. konumda bu sayı, elemanları 1 civarında olan embedding'i bastırır.

        Oysa saat, kolları kadrandan hiç çıkmadan uzun uzun sayabilir. On ikiden başlayıp belli bir açı
        kadar dönen, 1 uzunluğunda bir kol düşün. Açının **sinüsü** kolun ucunun ne kadar sağda,
        **kosinüsü** ne kadar yukarıda olduğunu söyler. İkisi de −1 ile 1 arasında kalır. numpy açıları
        **radyanla** ölçer; bir tam tur yaklaşık 6.28 radyandır.

        | Kolun gösterdiği | Açı | `np.sin` | `np.cos` |
        |---|---|---|---|
        | On iki | 0 | 0 | 1 |
        | Üç | 1.57 | 1 | 0 |
        | Altı | 3.14 | 0 | −1 |

        Bir kol her konumda 1 radyan, daha yavaş bir kol da 0.01 radyan dönsün. Her kol iki sütun verir:

        | Konum | Hızlı sin | Hızlı cos | Yavaş sin | Yavaş cos |
        |---|---|---|---|---|
        | 0 | 0 | 1 | 0 | 1 |
        | 1 | 0.841 | 0.540 | 0.010 | 1.000 |
        | 2 | 0.909 | −0.416 | 0.020 | 1.000 |
        | 44 | 0.018 | 1.000 | 0.426 | 0.905 |

  - id: which-hand-tells
    type: match
    prompt:
      en: >-
        The fast hand turns by 1 radian for each position, and the slow one by 0.01. Which of them
        clearly tells each pair of positions apart?
      tr: >-
        Hızlı kol her konumda 1 radyan, yavaş kol 0.01 radyan dönüyor. Her konum çiftini hangi kol
        açıkça ayırt eder?
    pairs:
      - - {id: neighbours, text: {en: Positions 1 and 2, tr: 1 ve 2 numaralı konumlar}}
        - {id: fast, text: {en: Only the fast hand, tr: Yalnızca hızlı kol}}
      - - {id: full-turns, text: {en: Positions 0 and 44, tr: 0 ve 44 numaralı konumlar}}
        - {id: slow, text: {en: Only the slow hand, tr: Yalnızca yavaş kol}}
      - - {id: far, text: {en: Positions 2 and 44, tr: 2 ve 44 numaralı konumlar}}
        - {id: both, text: {en: Both hands, tr: İki kol da}}
    distractors:
      - {id: neither, text: {en: Neither hand, tr: Hiçbiri}}
    hints:
      - en: A full turn is 6.28 radians. How many turns does each hand make between the two positions?
        tr: Bir tam tur 6.28 radyan. İki konum arasında her kol kaç tur atıyor?
    explanation:
      en: >-
        Between neighbours, the slow hand hardly moves. After 44 steps the fast one has made almost exactly
        7 turns, and looks as it did at the start. You need both, as you need the minute hand and the hour hand.
      tr: >-
        Komşu konumlar arasında yavaş kol neredeyse kıpırdamaz. Hızlı kol ise 44 adımda hemen hemen tam 7 tur
        atar ve başladığı yere döner. Yelkovanla akrep gibi, ikisine de ihtiyaç var.

  - text:
      en: |
        ## The sinusoidal table

        A row of width $d$ has room for $d / 2$ hands, numbered $i = 0, 1, 2, \dots$ Each is slower
        than the one before. At position $p$, hand $i$ has the angle

        $$
        \text{angle} = \frac{p}{10000^{2i/d}}
        $$

        Its sine goes into column $2i$, and its cosine into column $2i + 1$. This is the
        **sinusoidal** encoding of the first transformer, and the one that your model will use.

        With $d = 4$, hand 0 divides by $10000^{0} = 1$. Hand 1 divides by $10000^{2/4}$; a power of
        one half is a square root, so that is 100. These are the two hands that you have just seen.
        There is nothing magic about 10000: it only sets how slow the slowest hand is.
      tr: |
        ## Sinüzoidal tablo

        Genişliği $d$ olan bir satıra $d / 2$ kol sığar. Bunları $i = 0, 1, 2, \dots$ diye numaralayalım;
        her biri öncekinden yavaştır. $p$ konumunda $i$ numaralı kolun açısı şudur:

        $$
        \text{açı} = \frac{p}{10000^{2i/d}}
        $$

        Bu açının sinüsü $2i$, kosinüsü $2i + 1$ numaralı sütuna yazılır. İlk transformer'da kullanılan
        **sinüzoidal** kodlama budur; senin modelin de bunu kullanacak.

        $d = 4$ iken 0 numaralı kolun böleni $10000^{0} = 1$ olur. 1 numaralı kolunki $10000^{2/4}$;
        üssün yarım olması karekök demek olduğundan bu da 100 eder. Az önce gördüğün iki kol bunlardı.
        10000 sayısında bir keramet yok: yalnızca en yavaş kolun ne kadar yavaş olacağını belirler.

  - id: sinusoidal-column-by-hand
    type: blank
    params:
      hand: rng.integers(2, 6)
      odd: rng.integers(2)
      position: 10 * rng.integers(2, 10)
      d: 4 * hand
      even: 2 * hand
      column: even + odd
      partner: even + 1 - odd
      angle: position / 100
      cell: round(math.cos(angle) if odd else math.sin(angle), 3)
      _names: "[['sin', 'sine', 'sinüs', 'sinüsü', 'np.sin'], ['cos', 'cosine', 'kosinüs', 'kosinüsü', 'np.cos']]"
      accepted: _names[odd]
      own_en: _names[odd][1]
      own_tr: _names[odd][3]
      other_en: _names[1 - odd][1]
      other_tr: _names[1 - odd][3]
    variants: 16
    example: {hand: 2, odd: 1, position: 30}
    prompt:
      en: Take $d = {{d}}$ and position {{position}}, and look at column {{column}}. Columns are counted from 0.
      tr: $d = {{d}}$ ve konum {{position}} olsun. {{column}} numaralı sütuna bak; sütunlar 0'dan başlıyor.
    text:
      en: It belongs to hand $i$ = ____. That hand's angle is ____, and the column holds its ____ (sin or cos).
      tr: Bu sütun $i$ = ____ numaralı kola aittir. O kolun açısı ____ olur; sütuna da açının ____ değeri yazılır (sin ya da cos).
    answers: [{number: '{{hand}}'}, {number: '{{angle}}'}, '{{accepted}}']
    hints:
      - en: Columns 0 and 1 belong to hand 0. Count on in pairs.
        tr: 0 ve 1 numaralı sütunlar 0 numaralı kola ait. İkişer ikişer saymayı sürdür.
      - en: Put your $i$ into $2i / d$. You have met the resulting power of 10000 already.
        tr: Bulduğun $i$ değerini $2i / d$ ifadesine koy. 10000'in bu kuvvetini daha önce görmüştün.
    explanation:
      en: >-
        ${{column}} = 2 \cdot {{hand}} + {{odd}}$, so this is the {{own_en}} of hand {{hand}}. The angle is
        ${{position}} / 10000^{ {{even}}/{{d}} } = {{angle}}$, and the cell holds {{cell}}. Column {{partner}} holds
        the {{other_en}} of the *same* angle.
      tr: >-
        ${{column}} = 2 \cdot {{hand}} + {{odd}}$ olduğundan bu, {{hand}} numaralı kolun {{own_tr}} olur. Açı
        ${{position}} / 10000^{ {{even}}/{{d}} }$, yani `{{angle}}`; hücredeki sayı `{{cell}}` çıkar. {{partner}}
        numaralı sütunda da *aynı* açının {{other_tr}} bulunur.

  - text:
      en: |
        ## Building it in numpy

        `np.arange` is numpy's `range`, and `[:, None]` stands a vector up as a column. A column
        divided by a row broadcasts to a whole table, with every combination in it:

        ```python
        >>> print(np.arange(0, 6, 2))
        [0 2 4]
        >>> print(np.arange(3)[:, None] / np.array([1, 10]))
        [[0.  0. ]
         [1.  0.1]
         [2.  0.2]]
        ```

        Powers, written `**`, work entry by entry, and so do `np.sin` and `np.cos`.

        To fill every second column, start from zeros and assign to a slice. In `t[:, 0::2]`, the `:`
        means all rows, and `0::2` means "from column 0, in steps of 2":

        ```python
        >>> t = np.zeros((2, 4))
        >>> t[:, 0::2] = np.array([[1, 2], [3, 4]])
        >>> print(t)
        [[1. 0. 2. 0.]
         [3. 0. 4. 0.]]
        ```
      tr: |
        ## Tabloyu numpy'da kurmak

        `np.arange`, numpy'ın `range`'idir; `[:, None]` ise bir vektörü dikip sütun yapar. Bir sütunu bir
        satıra bölünce yayma (broadcasting), bütün eşleşmeleri içeren bir tablo üretir:

        ```python
        >>> print(np.arange(0, 6, 2))
        [0 2 4]
        >>> print(np.arange(3)[:, None] / np.array([1, 10]))
        [[0.  0. ]
         [1.  0.1]
         [2.  0.2]]
        ```

        `**` ile yazılan üs alma da, `np.sin` ve `np.cos` da eleman eleman çalışır.

        Sütunları birer atlayarak doldurmak için sıfırlarla başlayıp bir dilime atama yap. `t[:, 0::2]`
        içinde `:` bütün satırlar, `0::2` ise "0. sütundan başla, ikişer ikişer git" demektir:

        ```python
        >>> t = np.zeros((2, 4))
        >>> t[:, 0::2] = np.array([[1, 2], [3, 4]])
        >>> print(t)
        [[1. 0. 2. 0.]
         [3. 0. 4. 0.]]
        ```

  - id: sinusoidal-table
    type: code
    provides: [sinusoidal]
    prompt:
      en: |
        Write `sinusoidal(n, d)`. It returns a numpy array of shape `(n, d)`, with a row for each position
        $p$ from 0 to $n - 1$. Column $2i$ holds the sine of $p / 10000^{2i/d}$, and column $2i + 1$ the
        cosine of the same angle, in radians.

        `d` is even, and `n` is at least 1. Do not round.
      tr: |
        `sinusoidal(n, d)` fonksiyonunu yaz. 0 ile $n - 1$ arasındaki her $p$ konumuna bir satır düşen,
        `(n, d)` şeklinde bir numpy dizisi döndürsün. $2i$ numaralı sütunda $p / 10000^{2i/d}$ açısının
        sinüsü, $2i + 1$ numaralı sütunda aynı açının kosinüsü olsun. Açılar radyan cinsinden.

        `d` çift sayı, `n` en az 1. Yuvarlama yapma.
    starter:
      en: |
        import numpy as np

        def sinusoidal(n, d):
            # First the angles: a row for each position,
            # a column for each hand.
            ...
      tr: |
        import numpy as np

        def sinusoidal(n, d):
            # Önce açılar: her konuma bir satır, her kola bir sütun.
            ...
    solution: |
      import numpy as np

      def sinusoidal(n, d):
          angles = np.arange(n)[:, None] / 10000 ** (np.arange(0, d, 2) / d)
          table = np.zeros((n, d))
          table[:, 0::2], table[:, 1::2] = np.sin(angles), np.cos(angles)
          return table
    tests:
      - name: {en: Three positions and two hands, tr: Üç konum ve iki kol}
        call: sinusoidal(3, 4)
      - name: {en: The result is a numpy array, tr: Sonuç bir numpy dizisi}
        call: isinstance(sinusoidal(2, 2), np.ndarray)
      - name: {en: Longer and wider, tr: Daha uzun ve daha geniş}
        hidden: true
        points: 2
        setup: n, d = int(rng.integers(17, 30)), 2 * int(rng.integers(3, 9))
        call: sinusoidal(n, d)
      - name: {en: "One position, or one hand", tr: Tek konum ya da tek kol}
        hidden: true
        setup: n = int(rng.integers(3, 7))
        call: (sinusoidal(1, 2 * n), sinusoidal(n, 2))
    mistakes:
      - id: sine-and-cosine-swapped
        replace: ["np.sin(angles), np.cos(angles)", "np.cos(angles), np.sin(angles)"]
        say:
          en: Your even columns hold the cosines. The sine comes first, so row 0 reads 0, 1, 0, 1.
          tr: Çift numaralı sütunlarında kosinüsler var. Önce sinüs gelir; ilk satır 0, 1, 0, 1 diye gitmeli.
      - id: sines-then-cosines
        replace: ["table[:, 0::2], table[:, 1::2]", "table[:, :d // 2], table[:, d // 2:]"]
        say:
          en: You put all the sines first, and then all the cosines. Here they take turns, column by column.
          tr: Önce bütün sinüsleri, sonra bütün kosinüsleri yazmışsın. Burada bir sinüs, bir kosinüs diye gidiyorlar.
      - id: exponent-halved
        replace: ["np.arange(0, d, 2)", "np.arange(d // 2)"]
        say:
          en: Your exponent is $i / d$, so the slow hands turn too fast. It should be $2i / d$.
          tr: Üs olarak $i / d$ kullanmışsın; yavaş kollar fazla hızlı dönüyor. Doğrusu $2i / d$.
      - id: cosine-at-own-speed
        replace: ["np.cos(angles)", "np.cos(angles / 10000 ** (1 / d))"]
        say:
          en: Your odd columns use their own number in the exponent. Both columns of a hand share one angle, that of $2i$.
          tr: Tek numaralı sütunlarda üsse sütunun kendi numarasını yazmışsın. Bir kolun iki sütunu da $2i$ ile bulunan aynı açıyı kullanır.
      - id: positions-from-one
        replace: ["np.arange(n)", "np.arange(1, n + 1)"]
        say:
          en: Your positions start at 1. The first row is position 0, where every angle is 0.
          tr: Konumları 1'den başlatmışsın. İlk satır 0. konumdur; orada bütün açılar 0'dır.
    hints:
      - en: Make a table of angles first, of shape `(n, d // 2)`. Two plain loops are fine too.
        tr: Önce `(n, d // 2)` şeklinde bir açı tablosu kur. İstersen iç içe iki döngü de olur.
      - en: "`np.arange(0, d, 2)` holds all the values of $2i$, so the divisors are `10000 ** (np.arange(0, d, 2) / d)`."
        tr: "`np.arange(0, d, 2)` bütün $2i$ değerlerini verir; bölenler de `10000 ** (np.arange(0, d, 2) / d)` olur."
      - en: Divide `np.arange(n)[:, None]` by the divisors. Put the sines into `table[:, 0::2]`, and the cosines into `table[:, 1::2]`.
        tr: "`np.arange(n)[:, None]` sütununu bölenlere böl. Sinüsleri `table[:, 0::2]`, kosinüsleri `table[:, 1::2]` dilimine yaz."
    explanation:
      en: >-
        Your model's input will be `embed(ids, table) + sinusoidal(len(ids), d)`. Nothing here is learned, and
        the formula has a row for any position. That does not promise that a model will do well on texts
        longer than those it was trained on.
      tr: >-
        Modelinin girdisi `embed(ids, table) + sinusoidal(len(ids), d)` olacak. Burada öğrenilen bir şey yok
        ve formül her konum için bir satır verir. Yine de bu, modelin eğitimde gördüğünden uzun metinlerde
        başarılı olacağının garantisi değildir.

  - text:
      en: |
        ## Turning instead of adding

        *Black cat* means the same on page 1 and on page 90. Often what matters is not where two
        tokens stand, but how far apart. Many recent models build this in with **RoPE**, rotary
        position embedding. They add nothing. Instead, just before two vectors meet in a dot
        product, each is **turned** by an angle that grows with its position.

        Take two vectors that are both $(1, 0)$, and turn them by 30° for each position:

        | Positions | First vector | Second vector | Dot product |
        |---|---|---|---|
        | 0 and 1 | (1, 0) | (0.866, 0.5) | 0.866 |
        | 2 and 3 | (0.5, 0.866) | (0, 1) | 0.866 |
        | 0 and 2 | (1, 0) | (0.5, 0.866) | 0.5 |
        | 0 and 3 | (1, 0) | (0, 1) | 0 |

        A dot product depends only on the two lengths and the angle *between* the vectors. Turning
        keeps the lengths, and turning both by the same amount keeps that angle.
      tr: |
        ## Eklemek yerine döndürmek

        *Kara kedi*, 1. sayfada da 90. sayfada da aynı anlama gelir. Çoğu zaman önemli olan iki token'ın
        nerede durduğu değil, aralarındaki uzaklıktır. Yeni modellerin birçoğu bunu **RoPE** (rotary
        position embedding) ile sağlar. Hiçbir şey eklemezler; iki vektörün iç çarpımını almadan hemen
        önce her birini, konumuyla birlikte büyüyen bir açı kadar **döndürürler**.

        İkisi de $(1, 0)$ olan iki vektör alalım ve her konum için 30° döndürelim:

        | Konumlar | İlk vektör | İkinci vektör | İç çarpım |
        |---|---|---|---|
        | 0 ve 1 | (1, 0) | (0.866, 0.5) | 0.866 |
        | 2 ve 3 | (0.5, 0.866) | (0, 1) | 0.866 |
        | 0 ve 2 | (1, 0) | (0.5, 0.866) | 0.5 |
        | 0 ve 3 | (1, 0) | (0, 1) | 0 |

        İç çarpım yalnızca vektörlerin uzunluklarına ve *aralarındaki* açıya bağlıdır. Döndürmek uzunluğu
        değiştirmez; ikisini aynı miktarda döndürmek aradaki açıyı da değiştirmez.

  - id: rope-same-distance
    type: blank
    params:
      far: 10 * rng.integers(5, 31)
      gap: rng.integers(2, 4)
      near: rng.integers(4, 12)
      wide_gap: rng.choice([6, 9, 12])
      far_end: far + gap
      near_end: near + wide_gap
      degrees: 30 * wide_gap
      turned: (round(math.cos(math.radians(degrees))), round(math.sin(math.radians(degrees))))
      first: round(math.cos(math.radians(30 * gap)), 3)
      second: turned[0]
    require:
      - first != second
    variants: 16
    example: {far: 100, gap: 2, near: 7, wide_gap: 6}
    prompt:
      en: The same two vectors, both $(1, 0)$ at first, are again turned by 30° for each position.
      tr: Başta ikisi de $(1, 0)$ olan aynı iki vektörü yine her konum için 30° döndürüyoruz.
    text:
      en: At positions {{far}} and {{far_end}} their dot product is ____. At positions {{near}} and {{near_end}} it is ____.
      tr: "{{far}} ve {{far_end}} numaralı konumlarda iç çarpımları ____ olur. {{near}} ve {{near_end}} numaralı konumlarda ise ____ çıkar."
    answers: [{number: '{{first}}', atol: 0.005}, {number: '{{second}}', atol: 0.005}]
    hints:
      - en: Slide each pair back until the first vector is at position 0. How far is the second one turned?
        tr: Her çifti, ilk vektör 0. konuma gelene kadar geri kaydır. İkinci vektör kaç derece dönmüş oluyor?
    explanation:
      en: >-
        {{far}} and {{far_end}} behave like 0 and {{gap}}. Positions {{near}} and {{near_end}} are
        ${{wide_gap}} \cdot 30 = {{degrees}}$ degrees apart, like $(1, 0)$ and ${{turned}}$. Only the difference of
        the positions reaches the dot product.
      tr: >-
        {{far}} ile {{far_end}}, tıpkı 0 ile {{gap}} gibi davranır. {{near}} ile {{near_end}} arasında ise
        ${{wide_gap}} \cdot 30 = {{degrees}}$ derece var; $(1, 0)$ ile ${{turned}}$ gibi. İç çarpıma yalnızca
        konumların farkı yansır.

  - text:
      en: |
        To turn the pair $(a, b)$ by the angle $t$, compute

        $$
        (a \cos t - b \sin t, \quad a \sin t + b \cos t)
        $$

        For a quarter turn, $\sin t = 1$ and $\cos t = 0$, so $(3, 1)$ becomes $(-1, 3)$.

        A wider vector is cut into pairs, and each pair turns at its own speed. The speeds are those
        of your clock hands, so your sinusoidal table already holds every sine and cosine that RoPE needs.
      tr: |
        $(a, b)$ çiftini $t$ açısı kadar döndürmenin formülü şöyle:

        $$
        (a \cos t - b \sin t, \quad a \sin t + b \cos t)
        $$

        Çeyrek turda $\sin t = 1$ ve $\cos t = 0$ olduğundan $(3, 1)$ çifti $(-1, 3)$ olur.

        Daha geniş bir vektör çiftlere ayrılır ve her çift kendi hızıyla döner. Hızlar, saatin kollarının
        hızlarıyla aynıdır; yani RoPE'a gereken bütün sinüs ve kosinüsler sinüzoidal tablonda hazır duruyor.

  - id: rope-rotate-pairs
    type: code
    uses: [sinusoidal]
    prompt:
      en: |
        Write `rope(x)` for a matrix of floats, of shape `(n, d)`, with `d` even. Row $p$ stands at position $p$,
        counted from 0. In each row, take columns $2i$ and $2i + 1$ as the pair $(a, b)$, and replace it with
        $(a \cos t - b \sin t, \; a \sin t + b \cos t)$, where $t = p / 10000^{2i/d}$.

        Your `sinusoidal` has the sines and cosines. Return a new array of the shape of `x`, without
        rounding, and leave `x` unchanged.
      tr: |
        `(n, d)` şeklindeki, ondalık sayılı (float) bir matris için `rope(x)` fonksiyonunu yaz; `d` çift sayı. $p$ numaralı satır $p$
        konumundadır ve konumlar 0'dan başlar. Her satırda $2i$ ve $2i + 1$ numaralı sütunları $(a, b)$ çifti
        olarak al ve yerine $(a \cos t - b \sin t, \; a \sin t + b \cos t)$ yaz. Burada $t = p / 10000^{2i/d}$.

        Sinüs ve kosinüsleri kendi `sinusoidal` fonksiyonundan alabilirsin. `x` ile aynı şekle sahip yeni bir
        dizi döndür; yuvarlama yapma, `x`'i değiştirme.
    starter:
      en: |
        import numpy as np

        def rope(x):
            n, d = x.shape
            # Take the even and the odd columns apart,
            # turn them, and put them together again.
            ...
      tr: |
        import numpy as np

        def rope(x):
            n, d = x.shape
            # Çift ve tek numaralı sütunları ayır, döndür,
            # sonra yeniden bir araya getir.
            ...
    solution: |
      import numpy as np

      def rope(x):
          n, d = x.shape
          table = sinusoidal(n, d)
          sin, cos = table[:, 0::2], table[:, 1::2]
          a, b = x[:, 0::2], x[:, 1::2]
          turned = np.zeros((n, d))
          turned[:, 0::2] = a * cos - b * sin
          turned[:, 1::2] = a * sin + b * cos
          return turned
    tests:
      - name: {en: One vector at three positions, tr: Aynı vektör üç ayrı konumda}
        setup: x = np.array([[1.0, 0.0, 3.0, 1.0]] * 3)
        call: rope(x)
        unchanged: [x]
      - name: {en: Longer and wider, tr: Daha uzun ve daha geniş}
        hidden: true
        setup: x = rng.normal(size=(rng.integers(7, 12), 6))
        call: rope(x)
      - name: {en: A single pair, tr: Tek bir çift}
        hidden: true
        setup: x = rng.normal(size=(5, 2))
        call: rope(x)
      - name: {en: "A single row, and a square matrix", tr: Tek satır ve kare matris}
        hidden: true
        setup: |
          x = rng.normal(size=(1, 6))
          y = rng.normal(size=(4, 4))
        call: (rope(x), rope(y))
        unchanged: [x, y]
    mistakes:
      - id: table-added
        replace: ["return turned", "return x + table"]
        say:
          en: You add the table to `x`. RoPE adds nothing; it multiplies by the sines and cosines to turn each pair.
          tr: Tabloyu `x`'e ekliyorsun. RoPE ekleme yapmaz; her çifti sinüs ve kosinüsle çarparak döndürür.
      - id: turned-backwards
        replace: ["sin, cos = table", "sin, cos = -table"]
        say:
          en: Your pairs turn the other way. The minus sign belongs in the first entry, before $b \sin t$.
          tr: Çiftleri ters yöne döndürüyorsun. Eksi işareti ilk elemanda, $b \sin t$ teriminin önünde olmalı.
      - id: sine-and-cosine-swapped
        replace: ["sin, cos = ", "cos, sin = "]
        say:
          en: You have swapped sine and cosine. The table's even columns are the sines, and row 0 should not turn at all.
          tr: Sinüsle kosinüsü karıştırmışsın. Tablonun çift numaralı sütunları sinüstür; ilk satır hiç dönmemeli.
      - id: pair-overwritten
        replace: ["a * sin + b * cos", "turned[:, 0::2] * sin + b * cos"]
        say:
          en: Your second entry uses the $a$ that is already turned. Read from `x`, and write into a separate array.
          tr: İkinci elemanı, çoktan döndürülmüş $a$ ile hesaplıyorsun. Değerleri `x`'ten oku, sonucu ayrı bir diziye yaz.
    hints:
      - en: The slices `[:, 0::2]` and `[:, 1::2]` take both `x` and the table apart.
        tr: "`[:, 0::2]` ve `[:, 1::2]` dilimleri hem `x`'i hem de tabloyu ikiye ayırır."
      - en: That gives `a`, `b`, `sin` and `cos`, all of the same shape. The formula works on them with `*`, not `@`.
        tr: Böylece hepsinin şekli aynı olan `a`, `b`, `sin` ve `cos` dizilerini elde edersin. Formülü bunlara `@` ile değil, `*` ile uygula.
      - en: Make `turned = np.zeros((n, d))`. Its even columns get `a * cos - b * sin`, and its odd ones the other half of the formula.
        tr: "`turned = np.zeros((n, d))` ile başla. Çift numaralı sütunlara `a * cos - b * sin`, teklere formülün öbür yarısı yazılır."
    explanation:
      en: >-
        Row 0 stays as it was, and every row keeps its length. A model with RoPE applies this to the two
        vectors that attention compares, the *query* and the *key*. You will meet them in the next lesson.
      tr: >-
        İlk satır olduğu gibi kalır, hiçbir satırın uzunluğu da değişmez. RoPE kullanan bir model bu işlemi,
        attention'ın karşılaştırdığı iki vektöre, *query* ile *key*'e uygular. Onlarla sonraki derste tanışacaksın.

  - text:
      en: |
        ## Check yourself

        Without looking back, can you:

        - explain why the order of the rows is not enough for a transformer?
        - say what a learned position table cannot do?
        - say why the sinusoidal table has both fast and slow hands?
        - write down its row for position 0, for any width?
        - say what stays the same under RoPE when a whole sentence moves ten places on?

        ## Further reading

        - Keras's [SinePositionEncoding](https://keras.io/keras_hub/api/modeling_layers/sine_position_encoding)
          is your `sinusoidal`, ready-made. Our 10000 is its `max_wavelength`.
        - [RoFormer](https://huggingface.co/docs/transformers/model_doc/roformer) is the model that introduced RoPE.
      tr: |
        ## Kendini yokla

        Geri dönüp bakmadan yanıtlayabilir misin?

        - Satırların sırası transformer'a neden yetmez?
        - Öğrenilen bir konum tablosunun yapamadığı nedir?
        - Sinüzoidal tabloda neden hem hızlı hem yavaş kollar var?
        - Genişlik ne olursa olsun, 0. konumun satırı nasıl görünür?
        - Bütün cümle on konum ileri kayarsa RoPE'ta ne değişmeden kalır?

        ## Meraklısına

        - Keras'taki [SinePositionEncoding](https://keras.io/keras_hub/api/modeling_layers/sine_position_encoding)
          (İngilizce), yazdığın `sinusoidal`'ın kütüphanedeki karşılığıdır. Bizim 10000'in oradaki adı `max_wavelength`.
        - [RoFormer](https://huggingface.co/docs/transformers/model_doc/roformer) (İngilizce), RoPE'un ilk kez kullanıldığı modeldir.
