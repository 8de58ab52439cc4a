format: 1
id: multi-head
language: en
title: {en: Multi-head attention, tr: Multi-head attention}
summary:
  en: Split the vectors among several heads, so that a token can look for several things at once.
  tr: Vektörleri birkaç head'e paylaştır ki bir token aynı anda birkaç şey arayabilsin.
steps:
  - text:
      en: |
        In *The dog chased the cat*, the token *chased* has two questions: who did the chasing, and
        who was chased? But attention gives it one row of weights. **How can a token look in two
        places, and keep the answers apart?**

        ## One mix is not enough

        It could give half of its weight to *dog* and half to *cat*. With the made-up values
        $(4, 0)$ and $(0, 2)$, that gives $(2, 1)$: some dog and some cat, stirred together. Had the
        cat done the chasing, the mix would be the same.

        So let's run two attentions side by side, each with weights of its own. Each is called a
        **head**. We do not add their outputs, but write them one after the other:

        | | Asks | Weight on *dog* | Weight on *cat* | Output |
        |---|---|---|---|---|
        | Head 0 | Who chased? | 1 | 0 | (4, 0) |
        | Head 1 | Who was chased? | 0 | 1 | (0, 2) |

        In the joined result, $(4, 0, 0, 2)$, each answer has a place of its own.
      tr: |
        *Köpek kediyi kovaladı* cümlesinde *kovaladı* token'ının iki sorusu var: Kim kovaladı? Kimi
        kovaladı? Oysa attention ona tek bir ağırlık satırı veriyor. **Bir token iki yere birden bakıp
        yanıtları birbirine karıştırmamayı nasıl başarır?**

        ## Tek harman yetmiyor

        Ağırlığının yarısını köpeğe, yarısını kediye verebilir. Value'ları $(4, 0)$ ve $(0, 2)$ diye
        uyduralım; sonuç $(2, 1)$ olur: biraz köpek, biraz kedi, hepsi aynı kazanda. Kovalayan kedi
        olsaydı da aynı harman çıkardı.

        Öyleyse her birinin kendi ağırlıkları olan iki attention'ı yan yana çalıştıralım. Bunların her
        birine **head** (baş) denir. Çıktılarını toplamayız, uç uca ekleriz:

        | | Sorusu | Köpeğin ağırlığı | Kedinin ağırlığı | Çıktı |
        |---|---|---|---|---|
        | Head 0 | Kim kovaladı? | 1 | 0 | (4, 0) |
        | Head 1 | Kimi kovaladı? | 0 | 1 | (0, 2) |

        Birleşik sonuç $(4, 0, 0, 2)$; artık her yanıtın kendi yeri var.

  - id: join-two-heads
    type: matrix
    prompt:
      en: >-
        Now the cat chases the dog, and the heads are less sure. Head 0 gives *dog* 0.25 and *cat* 0.75.
        Head 1 gives *dog* 0.9 and *cat* 0.1. The values are still $(4, 0)$ for *dog* and $(0, 2)$ for
        *cat*. What is the joined result?
      tr: >-
        Bu kez kedi köpeği kovalıyor, head'ler de o kadar emin değil. Head 0 köpeğe 0.25, kediye 0.75
        veriyor; head 1 ise köpeğe 0.9, kediye 0.1. Value'lar yine köpek için $(4, 0)$, kedi için
        $(0, 2)$. Birleşik sonuç nedir?
    answer: [[1, 1.5, 3.6, 0.2]]
    hints:
      - en: Make one weighted average for each head. Head 0 fills the first two cells.
        tr: Her head için ayrı bir ağırlıklı ortalama al. İlk iki hücreyi head 0 doldurur.
    explanation:
      en: >-
        Head 0 gives $(1, 1.5)$ and head 1 gives $(3.6, 0.2)$. The heads do not compete for weight:
        each has a whole 1 to share out.
      tr: >-
        Head 0'dan $(1, 1.5)$, head 1'den $(3.6, 0.2)$ çıkar. Head'ler ağırlık için birbiriyle yarışmaz:
        her birinin dağıtacağı toplam 1'dir.

  - text:
      en: |
        ## Sharing out the columns

        Two full attentions would be twice the work. Instead we make $Q$, $K$ and $V$ once, at the
        model's width $d$, and **cut them by columns**. With $d = 4$ and two heads, head 0 gets the
        first two columns and head 1 the last two. Every head still sees every token.

        Here is the query of *chased*, $(2, 0, 0, 2)$, with two keys:

        | | Query | Key of *dog* | Key of *cat* | Dot products | Weights |
        |---|---|---|---|---|---|
        | Uncut | (2, 0, 0, 2) | (2, 0, 1, 0) | (0, 1, 0, 2) | 4 and 4 | 0.5 and 0.5 |
        | Head 0 | (2, 0) | (2, 0) | (0, 1) | 4 and 0 | 0.944 and 0.056 |
        | Head 1 | (0, 2) | (1, 0) | (0, 2) | 0 and 4 | 0.056 and 0.944 |

        Uncut, the two matches drown in one sum. Cut, each half has **its own softmax**, and finds
        its own token. The numbers are the same; that is the whole trick.

        Each head is an ordinary attention on narrower vectors, so it scales by the width of *its*
        keys. The score of *dog* in head 0 is $4 / \sqrt{2} = 2.83$.
      tr: |
        ## Sütunları paylaştırmak

        İki tam attention, iki kat iş demek. Bunun yerine $Q$, $K$ ve $V$ matrislerini modelin genişliği
        olan $d$ ile bir kez üretir, sonra **sütunlarından böleriz**. $d = 4$ ve iki head varsa ilk iki
        sütun head 0'a, son iki sütun head 1'e düşer. Her head yine bütün token'ları görür.

        *kovaladı* token'ının query'si $(2, 0, 0, 2)$ olsun ve iki key'e baksın:

        | | Query | Köpeğin key'i | Kedinin key'i | İç çarpımlar | Ağırlıklar |
        |---|---|---|---|---|---|
        | Bölmeden | (2, 0, 0, 2) | (2, 0, 1, 0) | (0, 1, 0, 2) | 4 ve 4 | 0.5 ve 0.5 |
        | Head 0 | (2, 0) | (2, 0) | (0, 1) | 4 ve 0 | 0.944 ve 0.056 |
        | Head 1 | (0, 2) | (1, 0) | (0, 2) | 0 ve 4 | 0.056 ve 0.944 |

        Bölmeyince iki eşleşme tek bir toplamın içinde kayboluyor. Bölünce her yarının **kendi
        softmax'ı** oluyor ve her biri kendi token'ını buluyor. Sayılar aynı; bütün marifet bu.

        Her head, daha dar vektörlerle çalışan sıradan bir attention'dır; bu yüzden *kendi* key'lerinin
        genişliğiyle ölçekler. Head 0'da köpeğin skoru $4 / \sqrt{2} = 2.83$ olur.

  - id: head-width-and-scale
    type: blank
    params:
      root: rng.integers(3, 9)
      heads: rng.choice([4, 9, 16])
      n: rng.integers(5, 21)
      width: root * root
      d: heads * width
      model_root: math.isqrt(d)
    require:
      - len({root, heads, n, width, model_root}) == 5
      - d <= 400
    variants: 16
    example: {root: 4, heads: 9, n: 10}
    prompt:
      en: A model of width {{d}} has {{heads}} heads, and reads {{n}} tokens.
      tr: Genişliği {{d}} olan bir modelin {{heads}} head'i var. Model {{n}} token okuyor.
    text:
      en: A key in one head has ____ entries. Its dot products are divided by ____. One head's weights have shape ____.
      tr: Bir head'deki key ____ elemanlıdır. İç çarpımlar ____ sayısına bölünür. Tek bir head'in ağırlıklarının şekli ____ olur.
    answers: [{number: '{{width}}'}, {number: '{{root}}'}, {shape: ['{{n}}', '{{n}}']}]
    hints:
      - en: The heads share the columns equally. Do they share the tokens too?
        tr: Head'ler sütunları eşit paylaşır. Peki token'ları da paylaşırlar mı?
    explanation:
      en: >-
        ${{d}} / {{heads}} = {{width}}$, and $\sqrt{ {{width}} } = {{root}}$; the model's
        $\sqrt{ {{d}} } = {{model_root}}$ would flatten the weights too much. Every head compares all {{n}} tokens
        with all {{n}}. Note that the number of heads has to divide the width.
      tr: >-
        ${{d}} / {{heads}} = {{width}}$ ve $\sqrt{ {{width}} } = {{root}}$. Modelin genişliğinden gelen
        $\sqrt{ {{d}} } = {{model_root}}$, ağırlıkları gereğinden çok düzleştirirdi. Her head {{n}} token'ın hepsini
        birbiriyle karşılaştırır. Genişliğin head sayısına tam bölünmesi gerektiğine de dikkat et.

  - text:
      en: |
        ## Cutting in numpy

        Your `masked_attention` already works on a stack. So we want a stack with one matrix for
        each head: from `(n, d)` to `(heads, n, d // heads)`. In Python, `//` divides and gives a
        whole number, as a shape needs.

        The tool is `reshape`. It reads the numbers like a page of text, row by row, and pours them
        into a new shape **in that same order**. Take three tokens of width 4. In each number, the
        first digit names the token and the second the column:

        ```python
        >>> x = np.array([[10, 11, 12, 13],
        ...               [20, 21, 22, 23],
        ...               [30, 31, 32, 33]])
        >>> print(x.reshape(2, 6))
        [[10 11 12 13 20 21]
         [22 23 30 31 32 33]]
        ```

        For two heads we need the shape `(2, 3, 2)`. It is tempting to ask for it directly.
      tr: |
        ## numpy'da bölmek

        Yazdığın `masked_attention` destelerle zaten çalışıyor. Demek ki bize her head'e bir matris
        düşen bir deste gerek: `(n, d)` şeklinden `(heads, n, d // heads)` şekline geçeceğiz.
        Python'da `//`, bölmenin sonucunu tam sayı olarak verir; şekil de tam sayılardan oluşmalıdır.

        Aracımız `reshape`. Sayıları bir sayfayı okur gibi satır satır okur ve **aynı sırayla** yeni
        kalıba döker. Genişliği 4 olan üç token alalım. Her sayının ilk rakamı token'ı, ikincisi sütunu
        göstersin:

        ```python
        >>> x = np.array([[10, 11, 12, 13],
        ...               [20, 21, 22, 23],
        ...               [30, 31, 32, 33]])
        >>> print(x.reshape(2, 6))
        [[10 11 12 13 20 21]
         [22 23 30 31 32 33]]
        ```

        İki head için `(2, 3, 2)` şekli gerekiyor. İnsanın içinden doğrudan bu şekli istemek geliyor.

  - id: direct-reshape-trap
    type: matrix
    prompt:
      en: >-
        `x` has the rows (10, 11, 12, 13), (20, 21, 22, 23) and (30, 31, 32, 33). What does the
        **first** matrix of `x.reshape(2, 3, 2)` really hold?
      tr: >-
        `x`'in satırları (10, 11, 12, 13), (20, 21, 22, 23) ve (30, 31, 32, 33). `x.reshape(2, 3, 2)`
        destesinin **ilk** matrisinde gerçekte hangi sayılar bulunur?
    answer: [[10, 11], [12, 13], [20, 21]]
    hints:
      - en: "`reshape` knows nothing about heads. Read `x` row by row, and fill the six cells in that order."
        tr: "`reshape` head nedir bilmez. `x`'i satır satır oku ve altı hücreyi o sırayla doldur."
    explanation:
      en: >-
        Head 0 should hold (10, 11), (20, 21) and (30, 31). Instead it has the first token twice and the
        third not at all. The shape is right, so numpy raises no error, which makes this bug hard to find.
      tr: >-
        Head 0'da (10, 11), (20, 21) ve (30, 31) olmalıydı. Oysa ilk token iki kez var, üçüncüsü hiç yok.
        Şekil doğru olduğu için numpy hata da vermez; bu yanlışı bulmak o yüzden zordur.

  - text:
      en: |
        The right way takes two steps. **First cut** each row where it lies, which keeps the reading
        order. **Then swap** the token axis and the head axis:

        ```python
        >>> cut = x.reshape(3, 2, 2)      # (tokens, heads, head width)
        >>> print(cut[0])                 # the first token, in two pieces
        [[10 11]
         [12 13]]
        >>> stack = cut.swapaxes(0, 1)    # (heads, tokens, head width)
        >>> print(stack[0])               # head 0: a piece of every token
        [[10 11]
         [20 21]
         [30 31]]
        ```

        After attention, the heads must be joined into one row for each token again. Undo both
        steps, as you take off shoes and socks: what went on last comes off first.
      tr: |
        Doğrusu iki adımda yapılır. **Önce** her satırı olduğu yerde **böl**; bu, okuma sırasını bozmaz.
        **Sonra** token ekseniyle head ekseninin **yerini değiştir**:

        ```python
        >>> cut = x.reshape(3, 2, 2)      # (token, head, head genişliği)
        >>> print(cut[0])                 # ilk token, iki parça hâlinde
        [[10 11]
         [12 13]]
        >>> stack = cut.swapaxes(0, 1)    # (head, token, head genişliği)
        >>> print(stack[0])               # head 0: her token'dan bir parça
        [[10 11]
         [20 21]
         [30 31]]
        ```

        Attention'dan sonra head'leri birleştirip yine her token için tek bir satır elde etmek gerekir.
        İki adımı da geri al. Çorapla ayakkabıda olduğu gibi: son giyilen ilk çıkar.

  - id: split-and-merge
    type: code
    provides: [split_heads, merge_heads]
    prompt:
      en: |
        Write both directions.

        - `split_heads(x, heads)` turns `(n, d)` into `(heads, n, d // heads)`. Head 0 gets the first
          `d // heads` columns, head 1 the next ones, and so on. `heads` always divides `d`.
        - `merge_heads(x)` turns such a stack back into `(n, d)`, with the heads side by side, in order.

        Each returns one numpy array and leaves its argument unchanged. `n` or `heads` may be 1.
      tr: |
        İki yönü de yaz.

        - `split_heads(x, heads)`, `(n, d)` şeklini `(heads, n, d // heads)` şekline çevirsin. İlk
          `d // heads` sütun head 0'a, sonrakiler head 1'e düşsün ve böyle sürsün. `d` her zaman
          `heads`'e tam bölünür.
        - `merge_heads(x)`, böyle bir desteyi, head'leri sırayla yan yana koyarak `(n, d)` şekline
          geri çevirsin.

        İkisi de tek bir numpy dizisi döndürsün ve argümanını değiştirmesin. `n` ya da `heads` 1 olabilir.
    starter:
      en: |
        import numpy as np

        def split_heads(x, heads):
            # (n, d) -> (heads, n, d // heads)
            ...

        def merge_heads(x):
            # And back. Read the sizes from x.shape.
            ...
      tr: |
        import numpy as np

        def split_heads(x, heads):
            # (n, d) -> (heads, n, d // heads)
            ...

        def merge_heads(x):
            # Dönüş yolu. Uzunlukları x.shape'ten oku.
            ...
    solution: |
      import numpy as np

      def split_heads(x, heads):
          n, d = x.shape
          return x.reshape(n, heads, d // heads).swapaxes(0, 1)

      def merge_heads(x):
          heads, n, width = x.shape
          return x.swapaxes(0, 1).reshape(n, heads * width)
    tests:
      - name: {en: Splitting three tokens into two heads, tr: Üç token'ı iki head'e bölmek}
        setup: x = np.arange(8) + np.array([[10], [20], [30]])
        call: split_heads(x, 2)
        unchanged: [x]
      - name: {en: Merging two heads, tr: İki head'i birleştirmek}
        setup: x = np.arange(4) + np.array([[10], [20], [30]]) + np.array([[[0]], [[4]]])
        call: merge_heads(x)
        unchanged: [x]
      - name: {en: Each result is one numpy array, tr: Her sonuç tek bir numpy dizisi}
        setup: x, stack = np.ones((3, 4)), np.ones((2, 3, 2))
        call: (isinstance(split_heads(x, 2), np.ndarray), isinstance(merge_heads(stack), np.ndarray))
      - name: {en: Other sizes, tr: Başka büyüklükler}
        hidden: true
        points: 2
        setup: x, stack = rng.normal(size=(5, 12)), rng.normal(size=(4, 7, 3))
        call: (split_heads(x, 3), split_heads(x, 6), merge_heads(stack))
      - name: {en: "One token, or one head", tr: Tek token ya da tek head}
        hidden: true
        setup: row, x = rng.normal(size=(1, 6)), rng.normal(size=(3, 4))
        call: (split_heads(row, 2), split_heads(x, 1), merge_heads(x[None]), merge_heads(x[:, None]))
      - name: {en: Heads of a single column, tr: Tek sütunluk head'ler}
        hidden: true
        setup: x, stack = rng.normal(size=(4, 4)), rng.normal(size=(3, 5, 1))
        call: (split_heads(x, 4), merge_heads(stack))
        unchanged: [x, stack]
    mistakes:
      - id: heads-not-transposed
        replace: ["x.reshape(n, heads, d // heads).swapaxes(0, 1)", "x.reshape(heads, n, d // heads)"]
        say:
          en: >-
            `split_heads` gives the right shape, but a reshape alone deals whole tokens out to the heads.
            Cut each row first, then swap the axes.
          tr: >-
            `split_heads` doğru şekli veriyor, ama tek başına reshape, head'lere sütunları değil
            token'ları dağıtır. Önce her satırı böl, sonra eksenlerin yerini değiştir.
      - id: head-axis-second
        replace: ["d // heads).swapaxes(0, 1)", "d // heads)"]
        say:
          en: You cut the rows correctly, but the tokens are still the first axis. The heads must come first.
          tr: Satırları doğru bölmüşsün, ama ilk eksende hâlâ token'lar var. Head'ler başa gelmeli.
      - id: columns-dealt-in-turn
        replace: ["x.reshape(n, heads, d // heads).swapaxes(0, 1)", "x.reshape(n, d // heads, heads).transpose(2, 0, 1)"]
        say:
          en: You deal the columns out in turn, like cards. Each head should get a run of neighbouring columns.
          tr: Sütunları iskambil kâğıdı gibi sırayla dağıtıyorsun. Her head yan yana duran sütunları almalı.
      - id: list-of-heads
        replace: ["x.reshape(n, heads, d // heads).swapaxes(0, 1)", "np.split(x, heads, axis=1)"]
        say:
          en: The numbers are right, but attention needs one array, not a list. `np.array(pieces)` stacks them.
          tr: Sayılar doğru, ama attention liste değil, tek bir dizi bekler. `np.array(parçalar)` onları deste yapar.
    hints:
      - en: "`n, d = x.shape` gives the sizes. Follow the example, with names in place of 3, 2 and 2."
        tr: "Uzunlukları `n, d = x.shape` verir. Örneği izle; 3, 2 ve 2 yerine adları kullan."
      - en: To split, reshape to `(n, heads, d // heads)` and then swap axes 0 and 1.
        tr: Bölmek için önce `(n, heads, d // heads)` şekline getir, sonra 0 ve 1 numaralı eksenlerin yerini değiştir.
      - en: To merge, start from `heads, n, width = x.shape`. Swap first, and then reshape to `(n, heads * width)`.
        tr: Birleştirmeye `heads, n, width = x.shape` ile başla. Önce eksenlerin yerini değiştir, sonra `(n, heads * width)` şekline getir.
    explanation:
      en: >-
        Neither function computes anything: they only rearrange. `merge_heads(split_heads(x, heads))`
        gives back `x`. But so do two plain reshapes, so that check alone would miss the bug.
      tr: >-
        İki fonksiyon da hesap yapmaz, yalnızca sayıların yerini değiştirir. `merge_heads(split_heads(x, heads))`
        yine `x`'i verir. Ama iki düz reshape de öyle yapar; yani tek başına bu sınama hatayı yakalayamaz.

  - text:
      en: |
        ## A heat map for each head

        Once the heads are a stack, no loop is needed. Follow the shapes for 5 tokens of width 12,
        with 3 heads:

        | Stage | Shape |
        |---|---|
        | Queries, and likewise keys | `(5, 12)` |
        | After the split | `(3, 5, 4)` |
        | Scores, and then weights | `(3, 5, 5)` |

        That is three heat maps, and every row of each adds up to 1.

        Nobody tells a head what to look for. "Who chased?" was our own label. The heads start from
        different random numbers and drift apart in training. Some end up with a job that we can
        name, such as looking at the previous token; many do not.
      tr: |
        ## Her head'e bir ısı haritası

        Head'ler bir deste olunca döngüye gerek kalmaz. Genişliği 12 olan 5 token ve 3 head için
        şekilleri izleyelim:

        | Aşama | Şekil |
        |---|---|
        | Query'ler (key'ler de aynı) | `(5, 12)` |
        | Böldükten sonra | `(3, 5, 4)` |
        | Skorlar, ardından ağırlıklar | `(3, 5, 5)` |

        Elimizde üç ısı haritası var; hepsinde her satırın toplamı 1.

        Bir head'e ne arayacağını kimse söylemez. "Kim kovaladı?" bizim yakıştırmamızdı. Head'ler farklı
        rastgele sayılarla başlar, eğitim sırasında da birbirinden ayrışır. Kimisi, bir önceki token'a
        bakmak gibi adını koyabildiğimiz bir iş edinir; birçoğunun ne yaptığını söylemek ise zordur.

  - id: weights-of-each-head
    type: code
    uses: [softmax, attention_scores, split_heads]
    prompt:
      en: |
        Write `head_weights(q, k, heads)`, which returns a table of weights for each head. `q` is `(n, d)` and `k` is
        `(m, d)`, both already projected but not yet split. Return the attention **weights** of all
        heads, of shape `(heads, n, m)`, with no mask and no rounding. Each head scales by the root of
        its own width. Your `split_heads`, `attention_scores` and `softmax` are ready to use.
      tr: |
        Her head'in ağırlık tablosunu döndüren `head_weights(q, k, heads)` fonksiyonunu yaz. `q` dizisi `(n, d)`,
        `k` dizisi `(m, d)` şeklinde; projeksiyonları alınmış, ama henüz bölünmemişler. Bütün head'lerin
        attention **ağırlıklarını** `(heads, n, m)` şeklinde bir dizide, maskesiz ve yuvarlamadan döndür.
        Her head kendi genişliğinin kareköküyle ölçekler. Yazdığın `split_heads`, `attention_scores` ve `softmax` hazır.
    starter:
      en: |
        import numpy as np

        def head_weights(q, k, heads):
            # One table of weights for each head.
            ...
      tr: |
        import numpy as np

        def head_weights(q, k, heads):
            # Her head için bir ağırlık tablosu.
            ...
    solution: |
      import numpy as np

      def head_weights(q, k, heads):
          scores = attention_scores(split_heads(q, heads), split_heads(k, heads))
          return softmax(scores)
    tests:
      - name: {en: The dog and the cat, tr: Köpek ile kedi}
        setup: |
          q = np.array([[2.0, 0.0, 0.0, 2.0]])
          k = np.array([[2.0, 0.0, 1.0, 0.0], [0.0, 1.0, 0.0, 2.0]])
        call: head_weights(q, k, 2)
      - name: {en: Three heads, tr: Üç head}
        hidden: true
        setup: q, k = rng.normal(size=(5, 12)), rng.normal(size=(7, 12))
        call: head_weights(q, k, 3)
      - name: {en: As many queries as keys, tr: Eşit sayıda query ve key}
        hidden: true
        setup: q, k = rng.normal(size=(2, 4, 6))
        call: head_weights(q, k, 2)
      - name: {en: "Whole numbers, with two heads and with one", tr: Tam sayılar; iki head ve tek head}
        setup: |
          q = np.array([[1, 0, 2, -1], [0, 1, 1, 1]])
          k = np.array([[1, 0, -2, 1], [0, 2, 1, -1], [3, -1, 0, 1]])
        call: (head_weights(q, k, 2), head_weights(q, k, 1))
    mistakes:
      - id: scale-by-model-width
        replace: ["softmax(scores)", "softmax(scores / np.sqrt(heads))"]
        say: &model-width
          en: You scale by the width of the whole model. A head compares vectors of width `d // heads`.
          tr: Modelin tüm genişliğiyle ölçekliyorsun. Oysa bir head, `d // heads` genişliğinde vektörleri karşılaştırır.
      - id: scores-returned
        replace: ["softmax(scores)", scores]
        say:
          en: These are the scores. Each row of each head still needs its softmax.
          tr: Bunlar skorlar. Her head'in her satırı daha softmax'tan geçecek.
      - id: heads-not-split
        replace: ["split_heads(q, heads), split_heads(k, heads)", "q, k"]
        say:
          en: This is one attention over all the columns. Split the queries and the keys before you compare them.
          tr: Bu, bütün sütunlarla yapılmış tek bir attention. Query'leri ve key'leri karşılaştırmadan önce böl.
    hints:
      - en: Which has to come first, the split or the dot products?
        tr: Hangisi önce gelmeli, bölmek mi, iç çarpımlar mı?
      - en: Split `q` and `k`, and give both stacks to `attention_scores`. It does the scaling for you.
        tr: "`q` ile `k`'yi böl ve iki desteyi `attention_scores`'a ver. Ölçeklemeyi o yapar."
    explanation:
      en: >-
        `attention_scores` reads the width from the last axis, and after the split that is the width of
        one head. So the scale comes out right without a word about it.
      tr: >-
        `attention_scores` genişliği son eksenden okur; böldükten sonra orada tek bir head'in genişliği
        vardır. Böylece ölçek kendiliğinden doğru çıkar.

  - text:
      en: |
        ## Letting the heads meet

        After the merge, the heads' findings lie side by side, each in its own columns. One more
        learned matrix, the **output projection** $W_O$, combines them. Here it takes our joined row:

        $$
        \begin{pmatrix} 4 & 0 & 0 & 2 \end{pmatrix}
        \begin{pmatrix} 1 & 0 & 0 & 1 \\ 0 & 1 & 0 & 0 \\ 0 & 0 & 1 & 0 \\ 1 & 0 & 2 & 0 \end{pmatrix}
        = \begin{pmatrix} 6 & 0 & 4 & 4 \end{pmatrix}
        $$

        The 6 is $4 + 2$, with a part from each head. So any head can write to any column of the
        result, and the model learns where each finding is most useful.

        That makes four learned matrices, $W_Q$, $W_K$, $W_V$ and $W_O$, each of shape `(d, d)`. The
        first three come before the split. That is why a head is not limited to a slice of the
        *token*: each of its columns is computed from the token's whole row.
      tr: |
        ## Head'leri buluşturmak

        Birleştirmeden sonra head'lerin buldukları yan yana, her biri kendi sütunlarında durur. Öğrenilen
        bir matris daha, **çıktı projeksiyonu** $W_O$, bunları kaynaştırır. Bizim birleşik satırla deneyelim:

        $$
        \begin{pmatrix} 4 & 0 & 0 & 2 \end{pmatrix}
        \begin{pmatrix} 1 & 0 & 0 & 1 \\ 0 & 1 & 0 & 0 \\ 0 & 0 & 1 & 0 \\ 1 & 0 & 2 & 0 \end{pmatrix}
        = \begin{pmatrix} 6 & 0 & 4 & 4 \end{pmatrix}
        $$

        Baştaki 6, $4 + 2$ toplamından geliyor; içinde iki head'in de payı var. Böylece her head sonucun
        her sütununa yazabilir; hangi bilginin nerede işe yarayacağını da model öğrenir.

        Öğrenilen matris sayısı dört oldu: $W_Q$, $W_K$, $W_V$ ve $W_O$; hepsi `(d, d)` şeklinde. İlk
        üçü bölmeden önce uygulanır. Bu sayede bir head, *token'ın* tek bir dilimiyle yetinmek zorunda
        kalmaz: sütunlarının her biri, token'ın bütün satırından hesaplanır.

  - id: doubling-the-heads
    type: choice
    prompt:
      en: You keep the width at 64, and go from 4 heads to 8. Which of these double or halve? Tick all that do.
      tr: Genişliği 64'te tutup head sayısını 4'ten 8'e çıkarıyorsun. Hangileri iki katına çıkar ya da yarıya iner? Uyanların hepsini işaretle.
    options:
      - id: width
        text: {en: The width of one head, tr: Bir head'in genişliği}
        correct: true
      - id: maps
        text: {en: The number of heat maps, tr: Isı haritalarının sayısı}
        correct: true
      - id: learned
        text: {en: The count of learned numbers, tr: Öğrenilen matrislerdeki eleman sayısı}
        feedback:
          en: The four matrices are `(64, 64)` either way. More heads only cut their results more finely.
          tr: Dört matris iki durumda da `(64, 64)`. Head sayısı artınca yalnızca sonuçları daha ince dilimlenir.
      - id: tokens
        text: {en: The number of tokens that a head sees, tr: Bir head'in gördüğü token sayısı}
        feedback:
          en: The heads share out the columns, not the rows. Each of them has a piece of every token.
          tr: Head'ler satırları değil, sütunları paylaşır. Her birinde bütün token'lardan birer parça vardır.
      - id: output
        text: {en: The width of the merged output, tr: Birleşik çıktının genişliği}
        feedback:
          en: Work out how wide one head is in each case, and multiply by the number of heads.
          tr: İki durumda da bir head'in genişliğini bul ve head sayısıyla çarp.
    hints:
      - en: Write down the shapes of the four matrices, of the split queries and of the weights, for both cases.
        tr: İki durum için de dört matrisin, bölünmüş query'lerin ve ağırlıkların şekillerini yaz.
    explanation:
      en: >-
        You get 8 heads of width 8 in place of 4 of width 16, from the same $4 \cdot 64 \cdot 64 = 16384$
        learned numbers. It is a trade: more questions at once, and less room for each.
      tr: >-
        Genişliği 16 olan 4 head yerine, genişliği 8 olan 8 head olur; öğrenilen sayılar yine
        $4 \cdot 64 \cdot 64 = 16384$ tanedir. Bu bir takas: aynı anda daha çok soru, her soruya daha az yer.

  - id: multi-head-steps
    type: order
    prompt:
      en: Put the steps of multi-head attention in order. Two of the lines do not belong.
      tr: Multi-head attention'ın adımlarını sırala. İki satır fazla.
    lines:
      - {id: project, text: {en: "Project to queries, keys and values", tr: "Projeksiyonla query, key ve value'ları üret"}}
      - {id: split, text: {en: Share the columns among the heads, tr: Sütunları head'lere paylaştır}}
      - {id: attend, text: {en: Run attention in each head, tr: Her head'de attention hesapla}}
      - {id: merge, text: {en: Lay the heads' outputs side by side, tr: Head'lerin çıktılarını yan yana koy}}
      - {id: output, text: {en: Apply the output projection, tr: Çıktı projeksiyonunu uygula}}
    distractors:
      - {id: rows, text: {en: Share the tokens among the heads, tr: Token'ları head'lere paylaştır}}
      - {id: average, text: {en: Average the heads' outputs, tr: Head'lerin çıktılarının ortalamasını al}}
    hints:
      - en: The learned matrices are `(d, d)`, so they can only be applied while the rows have their full width.
        tr: Öğrenilen matrisler `(d, d)` şeklinde; yani ancak satırlar tam genişlikteyken uygulanabilirler.
    explanation:
      en: >-
        Project, split, attend, merge, project. Sharing out the tokens would hide most of the sentence
        from each head, and averaging would stir the answers together again.
      tr: >-
        Projeksiyon, bölme, attention, birleştirme, yine projeksiyon. Token'ları paylaştırsaydık her head
        cümlenin çoğunu göremezdi; ortalama alsaydık yanıtlar yine birbirine karışırdı.

  - text:
      en: |
        ## One function for the whole course

        Two small decisions will let you use this function everywhere.

        The four matrices travel together in a dictionary `p`, for *parameters*, the usual word for
        a model's learned numbers. So $W_Q$ is `p["w_q"]`.

        And the function takes **two** sets of rows: `x`, the tokens that look, and `source`, the
        tokens that are looked at. For self-attention you pass the same array twice. Later, a
        translation in progress will look at the original sentence, which has another length.
      tr: |
        ## Bütün kursa yetecek bir fonksiyon

        İki küçük karar sayesinde bu fonksiyonu her yerde kullanabileceksin.

        Dört matrisi `p` adlı bir sözlükte birlikte taşıyacağız. Ad, *parametre* sözcüğünden geliyor;
        modelin öğrendiği sayılara böyle denir. Örneğin $W_Q$, `p["w_q"]` olur.

        Fonksiyon ayrıca **iki** matris alacak: bakan token'lar `x`, bakılan token'lar
        `source` (kaynak). Self-attention için aynı diziyi iki kez verirsin. İleride ise yazılmakta olan
        bir çeviri, uzunluğu farklı olan özgün cümleye bakacak.

  - id: multi-head-attention
    type: code
    provides: [multi_head]
    uses: [masked_attention, split_heads, merge_heads]
    points: 2
    prompt:
      en: |
        Write `multi_head(x, source, p, heads, allowed)` with your `split_heads`, `masked_attention`
        and `merge_heads`. It returns a numpy array of shape `(n, d)`.

        | Argument | Shape | Role |
        |---|---|---|
        | `x` | `(n, d)` | Gives the queries |
        | `source` | `(m, d)` | Gives the keys and values |
        | `p["w_q"]`, `p["w_k"]`, `p["w_v"]` | `(d, d)` | Project before the split |
        | `p["w_o"]` | `(d, d)` | Projects after the merge |
        | `allowed` | `(n, m)` | `True` means "may look"; the same for every head |

        Project as `rows @ w`, with nothing added. Each head scales by the root of its own width, and a
        row with nothing allowed gives zeros. Do not round, and leave the arguments unchanged.
      tr: |
        Kendi `split_heads`, `masked_attention` ve `merge_heads` fonksiyonlarınla
        `multi_head(x, source, p, heads, allowed)` fonksiyonunu yaz. `(n, d)` şeklinde bir numpy dizisi döndürsün.

        | Argüman | Şekil | Görevi |
        |---|---|---|
        | `x` | `(n, d)` | Query'ler bundan üretilir |
        | `source` | `(m, d)` | Key ve value'lar bundan üretilir |
        | `p["w_q"]`, `p["w_k"]`, `p["w_v"]` | `(d, d)` | Bölmeden önceki projeksiyonlar |
        | `p["w_o"]` | `(d, d)` | Birleştirdikten sonraki projeksiyon |
        | `allowed` | `(n, m)` | `True`, "bakabilir" demek; her head için aynı |

        Projeksiyonu `satırlar @ w` biçiminde al, üstüne bir şey ekleme. Her head kendi genişliğinin
        kareköküyle ölçekler; hiçbir yere bakamayan satırın çıktısı sıfırlardır. Yuvarlama yapma,
        argümanları değiştirme.
    starter:
      en: |
        import numpy as np

        def multi_head(x, source, p, heads, allowed):
            # Project, split, attend, merge, project.
            ...
      tr: |
        import numpy as np

        def multi_head(x, source, p, heads, allowed):
            # Projeksiyon, bölme, attention, birleştirme, projeksiyon.
            ...
    solution: |
      import numpy as np

      def multi_head(x, source, p, heads, allowed):
          q = split_heads(x @ p["w_q"], heads)
          k = split_heads(source @ p["w_k"], heads)
          v = split_heads(source @ p["w_v"], heads)
          mixed = masked_attention(q, k, v, allowed)
          return merge_heads(mixed) @ p["w_o"]
    tests:
      - name: {en: Causal self-attention with two heads, tr: İki head'le nedensel self-attention}
        setup: |
          x = rng.uniform(-1.5, 1.5, size=(4, 6)).round(1)
          p = {name: rng.uniform(-1, 1, size=(6, 6)).round(1) for name in ("w_q", "w_k", "w_v", "w_o")}
          allowed = np.tril(np.ones((4, 4), dtype=bool))
        call: multi_head(x, x, p, 2, allowed)
        unchanged: [x, p, allowed]
      - name: {en: Three tokens look at five others, tr: Üç token başka beş token'a bakıyor}
        setup: |
          x, source = (rng.uniform(-1.5, 1.5, size=(n, 8)).round(1) for n in (3, 5))
          p = {name: rng.uniform(-0.7, 0.7, size=(8, 8)).round(1) for name in ("w_q", "w_k", "w_v", "w_o")}
          allowed = np.ones((3, 5), dtype=bool)
        call: multi_head(x, source, p, 4, allowed)
        unchanged: [x, source, p, allowed]
      - name: {en: "Any mask, with an empty row", tr: Boş satırı olan gelişigüzel bir maske}
        hidden: true
        setup: |
          x, source = rng.normal(size=(7, 12)), rng.normal(size=(5, 12))
          p = {name: rng.normal(size=(12, 12)) / np.sqrt(12) for name in ("w_q", "w_k", "w_v", "w_o")}
          allowed = rng.permuted(np.arange(5) < rng.permutation([0, 1, 2, 3, 3, 4, 5])[:, None], axis=1)
        call: multi_head(x, source, p, 3, allowed)
      - name: {en: "One head, and one token", tr: Tek head ve tek token}
        hidden: true
        setup: |
          x, source = rng.normal(size=(2, 4, 4))
          p = {name: rng.normal(size=(4, 4)) / 2 for name in ("w_q", "w_k", "w_v", "w_o")}
          allowed = np.ones((4, 4), dtype=bool)
        call: (multi_head(x, source, p, 1, allowed), multi_head(x[:1], x[:1], p, 2, allowed[:1, :1]))
      - name: {en: Whole numbers, tr: Tam sayılar}
        setup: |
          x = np.array([[1, 0, -2, 1], [0, 2, 1, -1], [3, -1, 0, 1]])
          p = {name: rng.integers(-1, 2, size=(4, 4)) for name in ("w_q", "w_k", "w_v", "w_o")}
          allowed = np.tri(3, dtype=bool)
        call: multi_head(x, x, p, 2, allowed)
        unchanged: [x, p, allowed]
        compare: {types: strict}
    mistakes:
      - id: output-not-projected
        replace: [' @ p["w_o"]', ""]
        say:
          en: The heads are right, but they never meet. Multiply the merged rows by `p["w_o"]`.
          tr: Head'ler doğru, ama hiç buluşmuyorlar. Birleşik satırları `p["w_o"]` ile çarp.
      - id: keys-from-queries
        replace: ["source @", "x @"]
        say:
          en: Your keys and values come from `x`. They belong to the tokens that are looked at, `source`.
          tr: Key ve value'ları `x`'ten üretiyorsun. Onlar bakılan token'lara, yani `source` dizisine aittir.
      - id: scale-by-model-width
        replace: ["masked_attention(q, ", "masked_attention(q / np.sqrt(heads), "]
        say: *model-width
      - id: missing-mask
        replace: ["v, allowed)", "v, np.ones_like(allowed))"]
        say:
          en: Your heads look everywhere. Pass `allowed` on to `masked_attention`.
          tr: Senin kodunda head'ler her yere bakıyor. `allowed` dizisini `masked_attention`'a ilet.
      - id: heads-not-transposed
        replace: ["merge_heads(mixed)", "mixed.reshape(x.shape)"]
        say:
          en: You join the heads with a reshape alone, which mixes up the tokens. Use your `merge_heads`.
          tr: Head'leri yalnızca reshape ile birleştiriyorsun; token'lar birbirine karışıyor. `merge_heads`'i kullan.
    hints:
      - en: Follow the five steps that you put in order. None of them needs a loop.
        tr: Sıraya dizdiğin beş adımı izle. Hiçbirinde döngü gerekmiyor.
      - en: '`split_heads(x @ p["w_q"], heads)` gives the queries of all heads. Make the keys and values from `source`.'
        tr: '`split_heads(x @ p["w_q"], heads)` bütün head''lerin query''lerini verir. Key ve value''ları `source` dizisinden üret.'
      - en: One call of `masked_attention` serves the whole stack. Merge its result, and multiply by `p["w_o"]`.
        tr: Bütün deste için tek bir `masked_attention` çağrısı yeter. Sonucunu birleştir ve `p["w_o"]` ile çarp.
    explanation:
      en: >-
        This is the attention layer of a real transformer. The result has the shape of `x`, whatever the
        number of heads and the length of `source`, so such layers can be put one after another.
      tr: >-
        Gerçek bir transformer'ın attention katmanı işte bu. Head sayısı ve `source` uzunluğu ne olursa
        olsun, sonucun şekli `x`'inkiyle aynıdır; bu sayede böyle katmanlar art arda dizilebilir.

  - text:
      en: |
        ## Check yourself

        Without looking back, can you:

        - say what two heads can do that one head of twice the width cannot?
        - follow the shapes from input to output for 7 tokens, width 24 and 4 heads?
        - explain why one `reshape` is not enough to split the heads?
        - say which width goes under the square root?
        - say what $W_O$ is for?

        Your tokens can now exchange information. The next lesson wraps this in the block that a
        transformer repeats over and over.

        ## Further reading

        PyTorch's [MultiheadAttention](https://pytorch.org/docs/1.11/generated/torch.nn.MultiheadAttention.html)
        is your `multi_head` as a library class: `embed_dim` is our `d`, and `num_heads` our `heads`.
        Its formula gives each head three small matrices of its own. Those are the column slices of
        our three large ones.
      tr: |
        ## Kendini yokla

        Geri dönüp bakmadan yanıtlayabilir misin?

        - İki head'in yapıp da iki kat genişlikte tek bir head'in yapamadığı nedir?
        - 7 token, 24 genişlik ve 4 head için şekiller girdiden çıktıya nasıl değişir?
        - Head'lere bölmek için neden tek bir `reshape` yetmez?
        - Karekökün içine hangi genişlik yazılır?
        - $W_O$ ne işe yarar?

        Token'lar artık bilgi alışverişi yapabiliyor. Sonraki derste bu katmanı, transformer'ın
        defalarca tekrarladığı bloğun içine yerleştireceğiz.

        ## Meraklısına

        PyTorch'taki [MultiheadAttention](https://pytorch.org/docs/1.11/generated/torch.nn.MultiheadAttention.html)
        (İngilizce), yazdığın `multi_head`'in kütüphanedeki karşılığıdır: `embed_dim` bizim `d`, `num_heads`
        bizim `heads`. Oradaki formülde her head'in kendine ait üç küçük matrisi var. Bunlar, bizim üç
        büyük matrisin sütun dilimleridir.
