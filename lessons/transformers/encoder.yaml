format: 1
id: encoder
language: en
title: {en: The encoder, tr: Encoder}
summary:
  en: A stack of blocks reads a whole sentence in both directions, and gives each token a vector that fits its context.
  tr: Üst üste dizilen bloklar cümleyi iki yönde birden okur ve her token'a bağlamına uygun bir vektör verir.
steps:
  - text:
      en: |
        Here are two sentences that begin with the same word:

        - *Bats sleep in caves.*
        - *Bats are made of wood.*

        The embedding table has one row for *Bats*, and the word stands first both times, so both
        sentences start with exactly the same vector. Yet a translator must write one word for the
        animal and another for the stick. **How can the first row find out which is meant?**

        That is the job of the **encoder**, the half of a transformer that reads. It takes a finished
        sentence, one row for each token, and returns just as many rows. It writes no words. It rewrites
        each row, so that it stands for the token *in this sentence*. You already have nearly all of
        its parts.

        ## Reading in both directions

        Say the two columns of a value mean "animal" and "sport", and *Bats* gives half of its attention
        to itself and half to the last word. These numbers are made up:

        | Last word | Value of *Bats* | Value of the last word | Mix |
        |---|---|---|---|
        | *caves* | (1, 1) | (3, 0) | (2, 0.5) |
        | *wood* | (1, 1) | (0, 3) | (0.5, 2) |

        One undecided vector has become two different ones.
      tr: |
        Aynı sözcükle başlayan iki cümleye bak:

        - *Yüz lira borcum var.*
        - *Yüz ifadesi birden değişti.*

        Embedding tablosunda *Yüz* için tek bir satır var; üstelik sözcük iki cümlede de ilk sırada. Yani
        iki cümle de tıpatıp aynı vektörle başlıyor. Oysa çevirmen birinde *hundred*, ötekinde *face* demek
        zorunda. **İlk satır, hangisinin kastedildiğini nasıl öğrenir?**

        Bu, transformer'ın okuyan yarısı olan **encoder**'ın işidir. Encoder, her token'a bir satır düşen
        bitmiş bir cümle alır ve yine o kadar satır döndürür. Sözcük üretmez; her satırı, token'ın
        *bu cümledeki* anlamını taşıyacak biçimde yeniden yazar. Gereken parçaların neredeyse hepsi elinde.

        ## İki yönde okumak

        Value'nun iki sütunu "sayı" ve "çehre" anlamına gelsin. *Yüz* de dikkatinin yarısını kendine,
        yarısını ikinci sözcüğe versin. Sayıları biz uydurduk:

        | İkinci sözcük | *Yüz*'ün value'su | İkinci sözcüğün value'su | Harman |
        |---|---|---|---|
        | *lira* | (1, 1) | (3, 0) | (2, 0.5) |
        | *ifadesi* | (1, 1) | (0, 3) | (0.5, 2) |

        Kararsız tek bir vektörden iki ayrı vektör çıktı.

  - id: encoder-with-causal-mask
    type: choice
    prompt:
      en: >-
        By mistake, someone puts a causal mask in every block of an encoder. What comes out for *Bats*
        in the two sentences?
      tr: >-
        Biri yanlışlıkla encoder'ın her bloğuna nedensel maske koymuş. İki cümlede *Yüz* için ne çıkar?
    options:
      - {id: same, text: {en: The same row both times, tr: İkisinde de aynı satır}, correct: true}
      - id: deep
        text: {en: "Different rows, if there are enough blocks", tr: Yeterince blok varsa farklı satırlar}
        feedback:
          en: Every block has the same mask. Information moves only to later rows, however many blocks there are.
          tr: Her blokta aynı maske var. Kaç blok olursa olsun, bilgi yalnızca sonraki satırlara akar.
      - id: norm
        text: {en: "Different rows, because of layer norm", tr: Layer norm sayesinde farklı satırlar}
        feedback:
          en: Layer norm sees one row at a time. It brings no news of the other words.
          tr: Layer norm her seferinde tek bir satırı görür; öteki sözcüklerden haber getirmez.
      - id: zeros
        text: {en: A row of zeros both times, tr: İkisinde de sıfırlardan oluşan bir satır}
        feedback:
          en: The first token may still look at itself, and the residual carries its row along too.
          tr: İlk token yine de kendine bakabilir; residual bağlantı da satırını taşımayı sürdürür.
    hints:
      - en: Under a causal mask, which tokens may the first one look at?
        tr: Nedensel maske varken ilk token hangi token'lara bakabilir?
    explanation:
      en: >-
        The first token would see only itself, and the clue comes later. An encoder predicts no next
        token, so it has no answer to hide, and uses no causal mask.
      tr: >-
        İlk token yalnızca kendini görürdü; oysa ipucu daha sonra geliyor. Encoder sıradaki token'ı tahmin
        etmez; saklanacak bir yanıt olmadığı için nedensel maske de kullanmaz.

  - text:
      en: |
        ## Only padding is hidden

        One mask does remain. As you saw in the lesson on masking, short sentences are filled up with
        `<pad>` tokens so that several fit into one array. This padding must not colour the words.

        We describe a sentence with a boolean vector `real`: `True` for a token of the text, and `False`
        for padding. The rule is that **nobody looks at padding**. It asks only who is looked at, and
        never who is looking.

        So the row of a `<pad>` is treated like any other: it looks at the real tokens, and gets a
        result. That does no harm, since no other row will ever read it.
      tr: |
        ## Yalnızca padding gizlenir

        Yine de bir maske kalıyor. Maskeler dersinde gördüğün gibi, birkaç cümle aynı diziye sığsın diye
        kısa olanlar `<pad>` token'larıyla doldurulur. Bu padding, sözcüklerin anlamına karışmamalı.

        Cümleyi `real` adlı mantıksal bir vektörle tarif edeceğiz: metnin token'ları için `True`, padding için
        `False`. Kural şu: **padding'e kimse bakmaz**. Kuralda kimin baktığının önemi yok; yalnızca kime
        bakıldığı önemli.

        Dolayısıyla `<pad>` satırı da öteki satırlar gibi işlenir: gerçek token'lara bakar ve bir sonuç alır.
        Bu sonucu başka hiçbir satır okumayacağı için bir zararı olmaz.

  - id: encoder-open-cells
    type: blank
    params:
      words: rng.choice([4, 5, 8, 10])
      pads: rng.integers(2, 6)
      n: words + pads
      cells: n * n
      allowed: n * words
      weight: 1 / words
    require:
      - words != pads
    variants: 14
    example: {words: 4, pads: 2}
    prompt:
      en: An encoder reads {{words}} words, followed by {{pads}} padding tokens.
      tr: Encoder {{words}} sözcük, ardından da {{pads}} padding token'ı okuyor.
    text:
      en: Of the mask's {{cells}} cells, ____ are `True`. If all scores are equal, the first word gives the fourth a weight of ____.
      tr: Maskenin {{cells}} hücresinden ____ tanesi `True` olur. Bütün skorlar eşitse ilk sözcük dördüncüye ____ ağırlık verir.
    answers: [{number: '{{allowed}}'}, {number: '{{weight}}'}]
    hints:
      - en: Does padding cost the mask rows, columns, or both?
        tr: Padding yüzünden maskenin satırları mı kapanır, sütunları mı, yoksa ikisi de mi?
      - en: Every row shares out a total of 1 over the keys that it may see.
        tr: Her satır, toplamı 1 olan ağırlığı görebildiği key'lere paylaştırır.
    explanation:
      en: >-
        All {{n}} rows see the {{words}} real columns. There is no triangle, so even the first word splits its weight
        {{words}} ways.
      tr: >-
        {{n}} satırın hepsi {{words}} gerçek sütunu görür. Ortada üçgen olmadığı için ilk sözcük bile ağırlığını
        {{words}} eşit parçaya böler.

  - text:
      en: |
        Your `multi_head` wants a matrix `allowed`, with a row for each query. So the vector has to be
        turned into one. `np.tile` lays copies of an array side by side like floor tiles; you say how
        many go down, and how many across:

        ```python
        >>> print(np.tile(np.array([7, 8]), (1, 3)))
        [[7 8 7 8 7 8]]
        >>> print(np.tile(np.array([7, 8]), (2, 2)))
        [[7 8 7 8]
         [7 8 7 8]]
        ```

        In an encoder there are as many queries as keys. In the next lesson there will not be, so we
        give their number separately.
      tr: |
        Yazdığın `multi_head`, her query için bir satırı olan bir `allowed` matrisi bekliyor. Demek ki
        vektörü matrise çevirmeliyiz. `np.tile`, bir dizinin kopyalarını fayans gibi döşer; kaç kopyanın alt
        alta, kaçının yan yana geleceğini sen söylersin:

        ```python
        >>> print(np.tile(np.array([7, 8]), (1, 3)))
        [[7 8 7 8 7 8]]
        >>> print(np.tile(np.array([7, 8]), (2, 2)))
        [[7 8 7 8]
         [7 8 7 8]]
        ```

        Encoder'da query sayısı key sayısına eşittir. Sonraki derste eşit olmayacak; bu yüzden query
        sayısını ayrıca vereceğiz.

  - id: encoder-key-mask
    type: code
    provides: [key_mask]
    prompt:
      en: |
        Write `key_mask(real, n)`. `real` is a boolean array of shape `(m,)`, which is `False` for the keys
        that are padding; they may stand anywhere. `n` is the number of queries, 1 or more.

        Return a boolean array of shape `(n, m)` that is `True` where a query may look at a key. Every
        query may look at every real key. Leave `real` unchanged.
      tr: |
        `key_mask(real, n)` fonksiyonunu yaz. `real`, `(m,)` şeklinde mantıksal bir dizi; padding olan key'lerde
        `False` değerini alıyor ve padding herhangi bir yerde olabilir. `n`, query sayısı; en az 1.

        Query'nin key'e bakabildiği yerlerde `True` olan, `(n, m)` şeklinde mantıksal bir dizi döndür. Her
        query bütün gerçek key'lere bakabilir. `real`'ı değiştirme.
    starter:
      en: |
        import numpy as np

        def key_mask(real, n):
            # A row for each query, a column for each key.
            ...
      tr: |
        import numpy as np

        def key_mask(real, n):
            # Her query'ye bir satır, her key'e bir sütun.
            ...
    solution: |
      import numpy as np

      def key_mask(real, n):
          return np.tile(real, (n, 1))
    tests:
      - name: {en: Three words and one padding token, tr: Üç sözcük ve bir padding}
        setup: real = np.array([True, True, True, False])
        call: key_mask(real, 4)
        unchanged: [real]
      - name: {en: Fewer queries than keys, tr: Key'lerden az sayıda query}
        hidden: true
        setup: |
          real = rng.permutation(7) < 4
          n = int(rng.integers(2, 6))
        call: key_mask(real, n)
      - name: {en: A single query, tr: Tek bir query}
        hidden: true
        setup: real = rng.permutation(5) < 3
        call: key_mask(real, 1)
      - name: {en: "More queries than keys, and a single key", tr: Key'lerden çok sayıda query ve tek bir key}
        hidden: true
        setup: |
          real = rng.permutation(3) < 2
          n = int(rng.integers(4, 8))
        call: (key_mask(real, n), key_mask(real[:1], n))
        unchanged: [real]
    mistakes:
      - id: padding-rows-hidden
        replace: ["np.tile(real, (n, 1))", "np.tile(real, (n, 1)).T"]
        say:
          en: Your mask has `real` running down its columns. It describes the keys, so it runs along each row.
          tr: Senin maskende `real` yukarıdan aşağıya uzanıyor. Oysa key'leri tarif ettiği için her satır boyunca uzanmalı.
      - id: padding-allowed
        replace: ["np.tile(real,", "np.tile(~real,"]
        say:
          en: Your mask is `True` for the padding. In `allowed`, `True` means "may look".
          tr: Kurduğun maske padding'de `True` oluyor. `allowed` içinde `True`, "bakabilir" demektir.
      - id: tiled-across
        replace: ["(n, 1)", "(1, n)"]
        say:
          en: Your copies lie side by side in one long row. The first count is for down, the second for across.
          tr: Kopyalar tek bir uzun satırda yan yana duruyor. İlk sayı alt alta, ikincisi yan yana kopya sayısıdır.
      - id: mask-always-square
        replace: ["(n, 1)", "(len(real), 1)"]
        say:
          en: Your mask is always square. The number of rows is `n`, which need not be the number of keys.
          tr: Kurduğun maske hep kare çıkıyor. Satır sayısı `n` olmalı; bu, key sayısına eşit olmak zorunda değil.
    hints:
      - en: Write out the mask for one query. How does that of the next query differ?
        tr: Tek bir query'nin maskesini kâğıda yaz. Sonraki query'ninki bundan farklı mı?
      - en: Each row is a copy of `real`. Ask `np.tile` for `n` copies down, and only one across.
        tr: Her satır `real`'ın bir kopyası. `np.tile`'dan alt alta `n` kopya, yan yana ise tek kopya iste.
    explanation:
      en: >-
        All rows are alike, since the rule does not depend on who is looking. As long as the sentence has
        one real token, no row is left with nothing to look at.
      tr: >-
        Kural kimin baktığına bağlı olmadığından bütün satırlar aynıdır. Cümlede tek bir gerçek token bile
        varsa her satırın bakacak bir yeri olur.

  - text:
      en: |
        ## The encoder block

        An encoder block has the two sublayers that you know: self-attention, then feed-forward. Last
        time you built them in pre-norm. This time we follow the first transformer, and use **post-norm**:
        the sublayer reads the row as it is, its output is added, and the sum is normalised. Either order
        can be used in an encoder, and you will meet both in other people's code.

        Follow one row through one sublayer, with gain 1 and bias 0:

        | Stage | Row |
        |---|---|
        | Input | (2, 0, 1, 3) |
        | Attention returns | (3, 1, 0, 2) |
        | Their sum | (5, 1, 1, 5) |
        | After layer norm | (1, −1, −1, 1) |

        The last line is all that goes on. The feed-forward network reads it, and the second residual
        adds to it. The block's first input is not used again.
      tr: |
        ## Encoder bloğu

        Encoder bloğunda tanıdığın iki alt katman var: önce self-attention, sonra feed-forward. Geçen derste
        bunları pre-norm düzeninde kurmuştun. Bu kez ilk transformer'ı izleyip **post-norm** kullanacağız: alt
        katman satırı olduğu gibi okur, çıktısı satıra eklenir, toplam da normalize edilir. Encoder iki düzenle
        de kurulabilir; başkalarının kodunda ikisine de rastlayacaksın.

        Çarpanı 1, bias'ı 0 alıp bir satırı tek bir alt katmandan geçirelim:

        | Aşama | Satır |
        |---|---|
        | Girdi | (2, 0, 1, 3) |
        | Attention'ın çıktısı | (3, 1, 0, 2) |
        | İkisinin toplamı | (5, 1, 1, 5) |
        | Layer norm'dan sonra | (1, −1, −1, 1) |

        Yola yalnızca son satır devam eder. Feed-forward ağı onu okur, ikinci residual da onun üstüne ekler.
        Bloğun ilk girdisi bir daha kullanılmaz.

  - id: encoder-second-sublayer
    type: matrix
    params:
      result: rng.permutation([-1, -1, 1, 1])
      mean: rng.integers(1, 7)
      _root: rng.integers(2, 6)
      _row: np.array([1, -1, -1, 1])
      total: mean + _root * result
      returned: total - _row
      variance: _root ** 2
    require:
      - result @ _row == 0
    variants: 16
    example: {result: 'np.array([1, 1, -1, -1])', mean: 3, _root: 3}
    prompt:
      en: >-
        The row $(1, -1, -1, 1)$ enters the second sublayer, and the feed-forward network returns ${{returned}}$. Give
        the row that the block returns, with gain 1 and bias 0. Ignore $\varepsilon$.
      tr: >-
        İkinci alt katmana $(1, -1, -1, 1)$ satırı giriyor; feed-forward ağı ${{returned}}$ döndürüyor. Bloğun
        döndüreceği satırı yaz. Çarpan 1, bias 0; $\varepsilon$ değerini yok say.
    answer: ['{{result}}']
    compare: {atol: 0.001}
    hints:
      - en: Add the two rows first. Then take off the mean, and divide by the root of the variance.
        tr: Önce iki satırı topla. Sonra ortalamayı çıkar ve varyansın kareköküne böl.
    explanation:
      en: >-
        The sum is ${{total}}$, with mean {{mean}} and variance {{variance}}. A post-norm block ends with a norm, so
        its rows cannot grow from one block to the next.
      tr: >-
        Toplam ${{total}}$; ortalaması {{mean}}, varyansı {{variance}}. Post-norm blok bir norm'la bittiği için
        satırlar bloktan bloğa birikerek büyümez.

  - id: encoder-block
    type: code
    uses: [multi_head, layer_norm, feed_forward, key_mask]
    provides: [encoder_block]
    prompt:
      en: |
        Write `encoder_block(x, p, heads, real)`, a **post-norm** block: each sublayer turns $x$ into
        $\text{norm}(x + \text{sublayer}(x))$.

        | Sublayer | Your function | Its dictionary | Its `layer_norm(x, p)` gets |
        |---|---|---|---|
        | First | `multi_head(x, source, p, heads, allowed)` | `p["attention"]` | `p["norm1"]` |
        | Second | `feed_forward(x, p)` | `p["ff"]` | `p["norm2"]` |

        `x` and the result have shape `(n, d)`. `real` has shape `(n,)` and is `False` for padding. Every
        row looks at all real tokens and at no padding; your `key_mask(real, n)` makes that mask. Work out
        the rows of padding like the others, without dropping or zeroing them. Do not round, and leave the
        arguments unchanged.
      tr: |
        **Post-norm** bir blok olan `encoder_block(x, p, heads, real)` fonksiyonunu yaz: her alt katmanda $x$
        yerine $\text{norm}(x + \text{alt katman}(x))$ geçsin.

        | Alt katman | Senin fonksiyonun | Sözlüğü | `layer_norm(x, p)` için |
        |---|---|---|---|
        | Birinci | `multi_head(x, source, p, heads, allowed)` | `p["attention"]` | `p["norm1"]` |
        | İkinci | `feed_forward(x, p)` | `p["ff"]` | `p["norm2"]` |

        `x` de sonuç da `(n, d)` şeklinde. `real` ise `(n,)` şeklinde ve padding'de `False`. Her satır bütün
        gerçek token'lara baksın, padding'e bakmasın; bu maskeyi `key_mask(real, n)` fonksiyonun kurar. Padding
        satırlarını atma ya da sıfırlama, ötekiler gibi hesapla. Yuvarlama yapma, argümanları değiştirme.
    starter:
      en: |
        import numpy as np

        def encoder_block(x, p, heads, real):
            # Make the mask. Then, twice: sublayer, add, normalise.
            ...
      tr: |
        import numpy as np

        def encoder_block(x, p, heads, real):
            # Maskeyi kur. Sonra iki kez: alt katman, toplama, norm.
            ...
    solution: |
      import numpy as np

      def encoder_block(x, p, heads, real):
          allowed = key_mask(real, len(x))
          x = layer_norm(x + multi_head(x, x, p["attention"], heads, allowed), p["norm1"])
          return layer_norm(x + feed_forward(x, p["ff"]), p["norm2"])
    tests:
      - name: {en: Two words and one padding token, tr: İki sözcük ve bir padding}
        setup: |
          x, real = rng.uniform(-1.5, 1.5, size=(3, 4)).round(1), np.array([True, True, False])
          norm = dict(gain=4, bias=4)
          shapes = dict(norm1=norm, norm2=norm, ff=dict(w1=(4, 6), b1=6, w2=(6, 4), b2=4))
          shapes["attention"] = dict.fromkeys(["w_q", "w_k", "w_v", "w_o"], (4, 4))
          p = {part: {k: rng.uniform(-1, 1, size=s).round(1) for k, s in sizes.items()} for part, sizes in shapes.items()}
        call: encoder_block(x, p, 2, real)
        unchanged: [x, p, real]
      - name: {en: Padding in any place, tr: Herhangi bir yerde padding}
        hidden: true
        setup: |
          x, real = rng.normal(size=(6, 6)), rng.permutation(6) < 4
          norm = dict(gain=6, bias=6)
          shapes = dict(norm1=norm, norm2=norm, ff=dict(w1=(6, 9), b1=9, w2=(9, 6), b2=6))
          shapes["attention"] = dict.fromkeys(["w_q", "w_k", "w_v", "w_o"], (6, 6))
          p = {part: {k: rng.uniform(-1, 1, size=s) for k, s in sizes.items()} for part, sizes in shapes.items()}
        call: encoder_block(x, p, 3, real)
      - name: {en: No padding, tr: Padding içermeyen cümle}
        hidden: true
        setup: |
          x, real = rng.normal(size=(5, 4)), np.ones(5, dtype=bool)
          norm = dict(gain=4, bias=4)
          shapes = dict(norm1=norm, norm2=norm, ff=dict(w1=(4, 7), b1=7, w2=(7, 4), b2=4))
          shapes["attention"] = dict.fromkeys(["w_q", "w_k", "w_v", "w_o"], (4, 4))
          p = {part: {k: rng.uniform(-1, 1, size=s) for k, s in sizes.items()} for part, sizes in shapes.items()}
        call: encoder_block(x, p, 1, real)
      - name: {en: "Whole numbers, and a single token", tr: Tam sayılar ve tek token}
        setup: |
          x, real = np.array([[1, 0, -2, 1], [0, 2, 1, -1], [3, -1, 0, 1]]), np.array([True, False, True])
          norm = dict(gain=4, bias=4)
          shapes = dict(norm1=norm, norm2=norm, ff=dict(w1=(4, 6), b1=6, w2=(6, 4), b2=4))
          shapes["attention"] = dict.fromkeys(["w_q", "w_k", "w_v", "w_o"], (4, 4))
          p = {part: {k: rng.uniform(-1, 1, size=s).round(1) for k, s in sizes.items()} for part, sizes in shapes.items()}
        call: (encoder_block(x, p, 2, real), encoder_block(x[:1], p, 2, real[:1]))
        unchanged: [x, p, real]
    mistakes:
      - id: norm-order
        replace:
          - |-
            x = layer_norm(x + multi_head(x, x, p["attention"], heads, allowed), p["norm1"])
                return layer_norm(x + feed_forward(x, p["ff"]), p["norm2"])
          - |-
            a = layer_norm(x, p["norm1"])
                x = x + multi_head(a, a, p["attention"], heads, allowed)
                return x + feed_forward(layer_norm(x, p["norm2"]), p["ff"])
        say:
          en: This is the pre-norm block of the last lesson. Here the norm comes after each addition.
          tr: Bu, geçen dersteki pre-norm blok. Burada norm her toplamanın ardından gelir.
      - id: missing-residual
        replace: ["layer_norm(x + ", "layer_norm("]
        say:
          en: You normalise each sublayer's output alone. Add that sublayer's input to it first.
          tr: Alt katmanların çıktısını tek başına normalize ediyorsun. Önce o alt katmanın girdisini ekle.
      - id: needless-mask
        replace: ["key_mask(real, len(x))", "key_mask(real, len(x)) & np.tri(len(x), dtype=bool)"]
        say:
          en: Your tokens cannot see the ones after them. An encoder hides nothing but padding.
          tr: Senin kodunda token'lar kendilerinden sonrakileri göremiyor. Encoder padding'den başka bir şey gizlemez.
      - id: missing-mask
        replace: ["key_mask(real, len(x))", "np.ones((len(x), len(x)), dtype=bool)"]
        say:
          en: Your rows look at the padding too. Make the mask from `real`.
          tr: Senin kodunda satırlar padding'e de bakıyor. Maskeyi `real`'dan kur.
      - id: padding-queries-hidden
        replace: ["key_mask(real, len(x))", "key_mask(real, len(x)) & real[:, None]"]
        say:
          en: Your real rows are right, but your padding rows may look at nothing. Hide only the columns of padding.
          tr: Gerçek satırlar doğru, ama padding satırları hiçbir yere bakamıyor. Padding'in yalnızca sütunlarını gizle.
    hints:
      - en: The parts are those of your `block`. What is new is the mask, and the place of the norms.
        tr: Parçalar `block` fonksiyonundakilerle aynı. Yeni olan, maske ve norm'ların yeri.
      - en: There are `len(x)` queries. Attention gets `x` twice, and `layer_norm` goes around the whole sum.
        tr: Query sayısı `len(x)`. Attention `x`'i iki kez alır; `layer_norm` ise toplamın tamamını sarar.
      - en: The first sublayer is `x = layer_norm(x + multi_head(...), p["norm1"])`. The second works on this new `x`.
        tr: İlk alt katman `x = layer_norm(x + multi_head(...), p["norm1"])` olur. İkincisi bu yeni `x` üzerinde çalışır.
    explanation:
      en: >-
        Only attention needs the mask, since the other steps never mix rows. Whatever stands in the padding
        rows, the real rows come out as they would with no padding at all.
      tr: >-
        Öteki adımlar satırları karıştırmadığından maske yalnızca attention'a gerekir. Padding satırlarında ne
        yazarsa yazsın, gerçek satırlar hiç padding yokmuş gibi çıkar.

  - text:
      en: |
        ## The same shape, other numbers

        An encoder is a **stack** of these blocks, also called its **layers**. Unlike the matrices in a
        stack of heads, they work one after another. The first reads the
        embeddings, the second reads the output of the first, and so on. In the second layer, a token
        looks at rows that have already gathered context of their own, so it can build on what they found.

        Diagrams draw one block and write "× 6" beside it. That is easy to misread. The layers are built
        to one plan, like the floors of a house, but each has its own furniture: its own dictionary `p`.

        The learned numbers in these dictionaries are the model's **parameters**, often also called its
        weights; attention's weights, which are computed for each sentence, are not among them.
        Count them for one block of width 4, with a hidden width of 8:

        | Part | Arrays | Numbers |
        |---|---|---|
        | Attention | four of `(4, 4)` | 64 |
        | Feed-forward | `(4, 8)`, `(8,)`, `(8, 4)`, `(4,)` | 76 |
        | Two layer norms | four of `(4,)` | 16 |
        | Total | | 156 |
      tr: |
        ## Şekiller aynı, sayılar başka

        Encoder, bu blokların üst üste dizildiği bir **yığındır**; bloklara encoder'ın **katmanları** da denir.
        İlk katman embedding'leri okur, ikincisi ilkinin çıktısını okur ve bu böyle sürer. İkinci katmanda
        token'ın baktığı satırlar kendi bağlamlarını çoktan toplamıştır; token da onların bulduklarından yararlanır.

        Şemalarda tek bir blok çizilip yanına "× 6" yazılır. Bunu yanlış anlamak kolay. Katmanlar bir apartmanın
        katları gibi aynı plana göre yapılmıştır, ama her katın eşyası kendine aittir: her birinin ayrı bir `p`
        sözlüğü vardır.

        Bu sözlüklerdeki öğrenilmiş sayılara modelin **parametreleri**, çoğu zaman da ağırlıkları denir.
        Her cümle için yeniden hesaplanan attention ağırlıkları bunlara dâhil değildir.
        Genişliği 4, gizli genişliği 8 olan bir blokta kaç tane olduklarını sayalım:

        | Parça | Diziler | Eleman sayısı |
        |---|---|---|
        | Attention | dört tane `(4, 4)` | 64 |
        | Feed-forward | `(4, 8)`, `(8,)`, `(8, 4)`, `(4,)` | 76 |
        | İki layer norm | dört tane `(4,)` | 16 |
        | Toplam | | 156 |

  - id: encoder-parameter-count
    type: blank
    params:
      d: rng.choice([5, 10, 20])
      hidden: 10 * rng.integers(2, 7)
      layers: rng.integers(2, 6)
      attention: 4 * d * d
      feed_forward: 2 * d * hidden + hidden + d
      norms: 4 * d
      block: attention + feed_forward + norms
      stack: layers * block
    require:
      - hidden >= 2 * d and layers != d
    variants: 16
    example: {d: 10, hidden: 20, layers: 3}
    prompt:
      en: An encoder has width {{d}}, a hidden width of {{hidden}}, and {{layers}} layers. Count its parameters, without the embedding table.
      tr: Bir encoder'ın genişliği {{d}}, gizli genişliği {{hidden}}, katman sayısı {{layers}}. Embedding tablosunu katmadan parametrelerini say.
    text:
      en: One block has ____ parameters, and the stack has ____. For a sentence twice as long, the stack has ____.
      tr: Bir blokta ____, yığının tamamında ____ parametre var. Cümle iki kat uzun olursa yığında ____ parametre olur.
    answers: [{number: '{{block}}'}, {number: '{{stack}}'}, {number: '{{stack}}'}]
    hints:
      - en: Attention has four matrices of `({{d}}, {{d}})`. Do not forget the two biases of the feed-forward network.
        tr: Attention'da dört tane `({{d}}, {{d}})` matris var. Feed-forward ağının iki bias'ını unutma.
      - en: Does the number of tokens appear in the shape of any learned array?
        tr: Token sayısı, öğrenilen dizilerden herhangi birinin şeklinde geçiyor mu?
    explanation:
      en: >-
        A block has ${{attention}} + {{feed_forward}} + {{norms}} = {{block}}$. Layers do not share parameters, so
        {{layers}} of them have {{stack}}. Tokens do share them: a longer sentence costs more work, but no more
        parameters.
      tr: >-
        Bir blokta ${{attention}} + {{feed_forward}} + {{norms}} = {{block}}$ parametre var. Katmanlar parametre
        paylaşmadığından {{layers}} katman {{stack}} eder. Token'lar ise paylaşır: uzun cümle daha çok işlem ister,
        ama daha çok parametre istemez.

  - id: encoder-stack
    type: code
    uses: [encoder_block]
    provides: [encoder]
    prompt:
      en: |
        Write `encoder(x, layers, heads, real)`. `layers` is a list of one or more dictionaries, one for each
        block, in the order in which they run. Send `x` through them all with your
        `encoder_block(x, p, heads, real)`, and return the output of the last.

        `x` has shape `(n, d)` and already holds the positions. `heads` and `real` are the same in every
        layer. Add no further norm or residual, and leave the arguments unchanged.
      tr: |
        `encoder(x, layers, heads, real)` fonksiyonunu yaz. `layers`, her blok için bir sözlük içeren, en az bir
        elemanlı bir liste; bloklar bu sırayla çalışır. `x`'i, yazdığın `encoder_block(x, p, heads, real)` ile
        hepsinden geçir ve sonuncunun çıktısını döndür.

        `x`, `(n, d)` şeklinde; konum bilgisi zaten eklenmiş. `heads` ve `real` her katmanda aynı. Ayrıca norm
        ya da residual ekleme, argümanları değiştirme.
    starter:
      en: |
        import numpy as np

        def encoder(x, layers, heads, real):
            # Run the blocks one after another.
            ...
      tr: |
        import numpy as np

        def encoder(x, layers, heads, real):
            # Blokları birbiri ardına çalıştır.
            ...
    solution: |
      import numpy as np

      def encoder(x, layers, heads, real):
          rows = x
          for p in layers:
              rows = encoder_block(rows, p, heads, real)
          return rows
    tests:
      - name: {en: Two layers, tr: İki katman}
        setup: |
          x, real = rng.uniform(-1.5, 1.5, size=(3, 4)).round(1), np.array([True, True, False])
          norm = dict(gain=4, bias=4)
          shapes = dict(norm1=norm, norm2=norm, ff=dict(w1=(4, 6), b1=6, w2=(6, 4), b2=4))
          shapes["attention"] = dict.fromkeys(["w_q", "w_k", "w_v", "w_o"], (4, 4))
          layers = [
              {part: {k: rng.uniform(-1, 1, size=s).round(1) for k, s in sizes.items()} for part, sizes in shapes.items()}
              for _ in range(2)
          ]
        call: encoder(x, layers, 2, real)
        unchanged: [x, layers, real]
      - name: {en: A deeper stack, tr: Daha derin bir yığın}
        hidden: true
        setup: |
          x, real = rng.normal(size=(5, 6)), rng.permutation(5) < 3
          norm = dict(gain=6, bias=6)
          shapes = dict(norm1=norm, norm2=norm, ff=dict(w1=(6, 8), b1=8, w2=(8, 6), b2=6))
          shapes["attention"] = dict.fromkeys(["w_q", "w_k", "w_v", "w_o"], (6, 6))
          layers = [
              {part: {k: rng.uniform(-1, 1, size=s) for k, s in sizes.items()} for part, sizes in shapes.items()}
              for _ in range(rng.integers(3, 5))
          ]
        call: encoder(x, layers, 3, real)
      - name: {en: "Whole numbers, and a single layer", tr: Tam sayılar ve tek katman}
        setup: |
          x, real = np.array([[1, 0, -2, 1], [0, 2, 1, -1], [3, -1, 0, 1]]), np.array([True, False, True])
          norm = dict(gain=4, bias=4)
          shapes = dict(norm1=norm, norm2=norm, ff=dict(w1=(4, 6), b1=6, w2=(6, 4), b2=4))
          shapes["attention"] = dict.fromkeys(["w_q", "w_k", "w_v", "w_o"], (4, 4))
          p = {part: {k: rng.uniform(-1, 1, size=s).round(1) for k, s in sizes.items()} for part, sizes in shapes.items()}
          layers = [p]
        call: encoder(x, layers, 2, real)
        unchanged: [x, layers, real]
    mistakes:
      - id: layers-not-chained
        replace: ["encoder_block(rows,", "encoder_block(x,"]
        say:
          en: Only your last layer counts, and it reads the original `x`. Hand each block the output of the one before.
          tr: Sonucu yalnızca son katman belirliyor, o da baştaki `x`'i okuyor. Her bloğa bir öncekinin çıktısını ver.
      - id: one-layer-repeated
        replace: ["rows, p, heads", "rows, layers[0], heads"]
        say:
          en: You run the first layer again and again. Each layer has its own dictionary.
          tr: Hep ilk katmanı çalıştırıyorsun. Her katmanın kendi sözlüğü var.
      - id: stops-after-first-layer
        replace: ["    return rows", "        return rows"]
        say:
          en: You return after the first layer. Is your `return` inside the loop?
          tr: Sonucu daha ilk katmandan sonra döndürüyorsun. `return` satırı döngünün içinde kalmış olabilir mi?
      - id: residual-around-block
        replace: ["rows = encoder_block", "rows = rows + encoder_block"]
        say:
          en: You add each block's output to its input. The residuals are already inside the block.
          tr: Her bloğun çıktısını girdisine ekliyorsun. Residual bağlantılar zaten bloğun içinde.
    hints:
      - en: What does the second block read?
        tr: İkinci blok neyi okur?
      - en: Loop with `for p in layers`, and store each result under the name that you pass in next time.
        tr: "`for p in layers` ile bir döngü kur; her sonucu, bir sonraki turda bloğa vereceğin değişkene yaz."
    explanation:
      en: >-
        The loop works because a block returns the shape that it was given. `real` goes to every layer,
        since the padding rows are still there after each one.
      tr: >-
        Blok, aldığı dizinin şeklini koruduğu için döngü sorunsuz işler. Padding satırları her katmandan sonra yerinde
        durduğundan `real` bütün katmanlara verilir.

  - text:
      en: |
        ## From text to meaning

        You can now make the whole journey with functions of your own. Text is cut into tokens, and each
        token's id picks a row of the embedding table. Attention by itself cannot tell *dog bites man* from
        *man bites dog*, so the rows have to be told where they stand before they first meet. We use the
        sinusoidal table for that, once; the residuals carry it on from there.

        We will call the result `enc`. What happens to it depends on the task. To sort reviews into good
        and bad, you could average its real rows and project that to two scores. To translate, you hand all
        of it to a second stack, the decoder, which writes the new sentence.
      tr: |
        ## Metinden anlama giden yol

        Artık bütün yolu kendi fonksiyonlarınla gidebilirsin. Metin token'lara bölünür; her token'ın id'si,
        embedding tablosundan bir satır seçer. Attention tek başına *güzel ev* ile *ev güzel* arasındaki farkı
        göremez; bu yüzden satırlar, birbirleriyle ilk kez karşılaşmadan önce kaçıncı sırada olduklarını
        öğrenmelidir. Bunun için sinüzoidal tabloyu bir kez kullanırız; gerisini residual bağlantılar taşır.

        Sonuca `enc` diyeceğiz. Onunla ne yapılacağı işe göre değişir. Yorumları olumlu ve olumsuz diye ayırmak
        için gerçek satırların ortalamasını alıp bir projeksiyonla iki skora çevirebilirsin. Çeviri için ise
        `enc`'in tamamını, yeni cümleyi yazacak olan ikinci yığına, yani decoder'a verirsin.

  - id: text-to-enc
    type: order
    prompt:
      en: Put together the program that turns `text` into `enc`, for a sentence with no padding. Two lines do not belong.
      tr: Padding içermeyen bir cümle için `text`'ten `enc`'i üreten programı kur. İki satır bu programa ait değil.
    lines:
      - {id: encode, text: "`ids = encode(text, merges, vocab)`"}
      - {id: embed, text: "`x = embed(ids, table)`"}
      - {id: positions, text: "`x = x + sinusoidal(len(x), d)`"}
      - {id: stack, text: "`enc = encoder(x, layers, heads, np.ones(len(x), dtype=bool))`"}
    distractors:
      - {id: positions-replace, text: "`x = sinusoidal(len(x), d)`"}
      - {id: positions-late, text: "`enc = enc + sinusoidal(len(enc), d)`"}
    hints:
      - en: Follow the names, and see what each line needs. A row has to say both *which* token it is and *where*.
        tr: Değişken adlarını izle; her satır neye ihtiyaç duyuyor? Bir satır hem *hangi* token olduğunu hem *nerede* durduğunu söylemeli.
    explanation:
      en: >-
        Positions are added to the embeddings; in their place, they would wipe out the words. After the stack
        they would come too late for attention. Note the two names: `encode` is the tokenizer, and `encoder` the model.
      tr: >-
        Konumlar embedding'lere eklenir; onların yerine geçselerdi sözcükler silinirdi. Yığından sonra eklenseler
        attention'a yetişemezlerdi. Adlar benziyor, karıştırma: `encode` tokenizer'dır, `encoder` ise model.

  - id: what-enc-holds
    type: choice
    prompt:
      en: An encoder of width 16 with 4 layers reads 7 tokens, and knows a vocabulary of 100. What is `enc`?
      tr: Genişliği 16 olan 4 katmanlı bir encoder 7 token okuyor; söz dağarcığında 100 token var. `enc` nedir?
    options:
      - {id: rows, text: {en: "`(7, 16)`: each token in its context", tr: "`(7, 16)`: her token'ın bağlamdaki hâli"}, correct: true}
      - id: summary
        text: {en: "`(16,)`: a summary of the whole sentence", tr: "`(16,)`: bütün cümlenin tek bir özeti"}
        feedback:
          en: No block merges rows. If you want one vector, you have to make it afterwards.
          tr: Hiçbir blok satırları tek satıra indirmez. Tek bir vektör istiyorsan onu sonradan kendin üretirsin.
      - id: probabilities
        text: {en: "`(7, 100)`: probabilities for the next tokens", tr: "`(7, 100)`: sıradaki token'ların olasılıkları"}
        feedback:
          en: That would take a projection to the vocabulary and a softmax. The encoder has neither at its end.
          tr: Bunun için söz dağarcığına bir projeksiyon ve bir softmax gerekirdi. Encoder'ın sonunda ikisi de yok.
      - id: layers
        text: {en: "`(4, 7, 16)`: the outputs of all the layers", tr: "`(4, 7, 16)`: bütün katmanların çıktıları"}
        feedback:
          en: Heads work side by side, but layers work in turn. Only the last one's output is handed on.
          tr: Head'ler yan yana, katmanlar ise sırayla çalışır. Yalnızca son katmanın çıktısı dışarı verilir.
    hints:
      - en: What shape goes into the first block, and what does a block do to a shape?
        tr: İlk bloğa giren dizinin şekli ne? Blok, şekli değiştirir mi?
    explanation:
      en: >-
        The shape is that of the embeddings, but the content has changed: the row of *Bats* now depends on
        whether *caves* or *wood* came later.
      tr: >-
        Şekil embedding'lerinkiyle aynı, ama içerik değişti: *Yüz* satırı artık ardından *lira* mı yoksa
        *ifadesi* mi geldiğine bağlı.

  - text:
      en: |
        ## Check yourself

        Without looking back, can you:

        - say why an encoder has no causal mask?
        - draw the mask for three words and two padding tokens?
        - write the two lines of a post-norm block?
        - say what the layers of a stack have in common, and what they do not?
        - name each step from a text to `enc`, with its shape?

        In the next lesson, the tokens of a second sentence look at `enc`.

        ## Further reading

        PyTorch's [TransformerEncoder](https://pytorch.org/docs/1.12/generated/torch.nn.TransformerEncoder.html)
        is this stack as a library class. `num_layers` is the length of your `layers`, and
        `src_key_padding_mask` does the job of `real`. When you use a library's mask, always look up whether
        `True` means "look" or "ignore".
      tr: |
        ## Kendini yokla

        Geri dönüp bakmadan yanıtlayabilir misin?

        - Encoder'da neden nedensel maske yoktur?
        - Üç sözcük ve iki padding token'ı için maske nasıl görünür?
        - Post-norm bir bloğun iki satırı nasıl yazılır?
        - Bir yığının katmanlarında ne ortaktır, ne değildir?
        - Metinden `enc`'e hangi adımlarla gidilir, her adımda dizinin şekli nedir?

        Sonraki derste ikinci bir cümlenin token'ları `enc`'e bakacak.

        ## Meraklısına

        PyTorch'taki [TransformerEncoder](https://pytorch.org/docs/1.12/generated/torch.nn.TransformerEncoder.html)
        (İngilizce), bu yığının kütüphanedeki karşılığıdır. `num_layers` senin `layers` listenin uzunluğudur;
        `src_key_padding_mask` de `real`'ın işini görür. Bir kütüphanenin maskesini kullanırken `True` değerinin
        "bak" mı yoksa "yok say" mı demek olduğuna mutlaka bak.
