format: 1
id: cross-attention
language: en
title: {en: Cross-attention, tr: Cross-attention}
summary:
  en: The sentence being written puts its questions to the sentence that was read, whatever their lengths and word order.
  tr: Yazılmakta olan cümle, uzunlukları ve sözcük sıraları tutmasa da sorularını okunmuş cümleye sorar.
steps:
  - text:
      en: |
        The Turkish sentence *Ali kitap okur* is, word for word, "Ali book reads". In English it has to
        become *Ali reads books*. The second English word comes from the third Turkish one, and the third
        from the second. **How does a model that writes from left to right find the word that it needs next?**

        Pairing row 2 with row 2 will not do. Nor will any fixed rule: the next sentence may have five words
        in one language and eight in the other. The model has to search by content, and you already have a
        tool for that.

        ## Two sentences, one attention

        The sentence that was read is the **source**. The encoder has turned it into `enc`, with `m` rows.
        The sentence being written is the **target**. The half of the model that writes it, the **decoder**,
        holds it as `y`, with `n` rows. It begins with a `<start>` token, and each row's task is to find the
        word that comes *after* it.

        In **cross-attention** the target asks, and the source answers:

        ```python
        q = y @ w_q      # what each target token is looking for
        k = enc @ w_k    # what each source token is about
        v = enc @ w_v    # what each source token hands over
        ```

        The rest is attention as you know it. The target's row *Ali* needs a verb. Say its scores for the
        three source tokens are 0, 0 and 2:

        | Source token | Score | Weight | Value |
        |---|---|---|---|
        | *Ali* | 0 | 0.107 | (1, 0) |
        | *kitap* | 0 | 0.107 | (0, 1) |
        | *okur* | 2 | 0.787 | (2, 2) |

        The mix is $(1.68, 1.68)$, close to the value of *okur*. That is what the row needs to predict *reads*.
      tr: |
        İngilizce *Ali reads books* cümlesi, sözcüğü sözcüğüne "Ali okur kitap" demektir. Türkçesi ise *Ali kitap
        okur* olmalı. Türkçedeki ikinci sözcük İngilizcedeki üçüncüden, üçüncü sözcük de ikinciden geliyor.
        **Soldan sağa yazan bir model, sırada hangi sözcüğe ihtiyacı olduğunu nasıl bulur?**

        İkinci satırı ikinci satırla eşleştirmek işe yaramaz. Başka bir sabit kural da yaramaz: sonraki cümle
        bir dilde beş, ötekinde sekiz sözcük olabilir. Model içeriğe göre arama yapmalı; bunun aracı da zaten elinde.

        ## İki cümle, tek attention

        Okunan cümleye **kaynak** denir. Encoder onu `m` satırlı `enc` matrisine çevirdi. Yazılmakta olan cümleye
        ise **hedef** denir. Modelin yazan yarısı olan **decoder**, hedefi `n` satırlı `y` matrisinde tutar. Hedef
        bir `<başla>` token'ıyla açılır ve her satırın görevi, kendinden *sonra* gelecek sözcüğü bulmaktır.

        **Cross-attention**'da hedef sorar, kaynak yanıtlar:

        ```python
        q = y @ w_q      # hedef token ne arıyor
        k = enc @ w_k    # kaynak token neyle ilgili
        v = enc @ w_v    # kaynak token ne aktarıyor
        ```

        Gerisi bildiğin attention. Hedefteki *Ali* satırına bir nesne gerekiyor. Üç kaynak token'a verdiği skorlar
        0, 0 ve 2 olsun:

        | Kaynak token | Skor | Ağırlık | Value |
        |---|---|---|---|
        | *Ali* | 0 | 0.107 | (1, 0) |
        | *reads* | 0 | 0.107 | (0, 1) |
        | *books* | 2 | 0.787 | (2, 2) |

        Harman $(1.68, 1.68)$ çıkar; bu, *books* token'ının value'suna yakındır. Satırın *kitap* diyebilmesi için
        gereken de budur.

  - id: cross-mix-by-hand
    type: matrix
    params:
      _v: 4 * rng.integers(0, 4, (3, 2))
      _most: rng.integers(3)
      _skipped: rng.integers(3)
      v0: _v[0]
      v1: _v[1]
      v2: _v[2]
      first: tuple(0.5 if i == _most else 0.25 for i in range(3))
      second: tuple(0 if i == _skipped else 0.5 for i in range(3))
      _first_parts: (np.array(first)[:, None] * _v).astype(int)
      _second_parts: np.delete(_v, _skipped, axis=0) // 2
      a0: _first_parts[0]
      a1: _first_parts[1]
      a2: _first_parts[2]
      b0: _second_parts[0]
      b1: _second_parts[1]
      output: np.array([first, second]) @ _v
    require:
      - len({tuple(v) for v in _v}) == 3
      - _v.any(axis=1)
      - output[0] != output[1]
      - output[0, 1] != output[1, 0]
    variants: 16
    example: {_v: 'np.array([[4, 0], [0, 8], [4, 4]])', _most: 0, _skipped: 0}
    prompt:
      en: >-
        Three source tokens have the values ${{v0}}$, ${{v1}}$ and ${{v2}}$. One target token gives them the weights
        ${{first}}$, and a second gives them ${{second}}$. Write the output of cross-attention.
      tr: >-
        Üç kaynak token'ın value'ları ${{v0}}$, ${{v1}}$ ve ${{v2}}$. Birinci hedef token bunlara `{{first}}`,
        ikincisi `{{second}}` ağırlıklarını veriyor. Cross-attention'ın çıktısını yaz.
    answer: '{{output}}'
    hints:
      - en: Each target token makes its own mix of all three values. That mix is its row.
        tr: Her hedef token üç value'dan kendi harmanını yapar. Çıktıdaki satırı işte bu harmandır.
    explanation:
      en: >-
        The first row is ${{a0}} + {{a1}} + {{a2}}$, and the second ${{b0}} + {{b1}}$. The content comes from the
        source, but there is one row for each target token, so the output can be added to `y`.
      tr: >-
        İlk satır ${{a0}} + {{a1}} + {{a2}}$, ikincisi ${{b0}} + {{b1}}$ toplamıdır. İçerik kaynaktan gelir, ama her
        hedef token'a bir satır düşer; çıktı bu sayede `y`'ye eklenebilir.

  - text:
      en: |
        ## Target by source

        Put the weights of all target tokens together, and you get a table with a row for each target token and
        a column for each source token: `(n, m)`. In self-attention, the diagonal was where a token met itself.
        Here it means nothing special, since rows and columns belong to different sentences.

        The source may have been padded, and its `<pad>` rows are still in `enc`. They hold ordinary numbers, and
        so they get ordinary keys. Nothing stops a query from matching one, unless we mask it. That is the only
        mask here: the source is complete before the first word is written, so it has no future to hide.
      tr: |
        ## Satırlar hedef, sütunlar kaynak

        Bütün hedef token'ların ağırlıklarını alt alta yazarsan her hedef token'a bir satır, her kaynak token'a bir
        sütun düşen `(n, m)` şeklinde bir tablo çıkar. Self-attention'da köşegen, token'ın kendisiyle karşılaştığı
        yerdi. Burada satırlarla sütunlar ayrı cümlelere ait olduğundan köşegenin özel bir anlamı yok.

        Kaynağa padding eklenmişse `<pad>` satırları hâlâ `enc`'in içindedir. Bu satırlarda da sıradan sayılar
        bulunur, dolayısıyla onlardan da sıradan key'ler çıkar. Maskelemezsek bir query pekâlâ onlarla eşleşebilir.
        Buradaki tek maske de budur: kaynak, daha ilk sözcük yazılmadan tamam olduğu için gizlenecek bir geleceği yoktur.

  - figure: attention
    data:
      queries: [{en: <start>, tr: <başla>}, {en: Ali, tr: Ali}, {en: reads, tr: kitap}]
      keys: [{en: Ali, tr: Ali}, {en: kitap, tr: reads}, {en: okur, tr: books}, {en: <pad>, tr: <pad>}]
      q: [[2, 0, 0], [0, 0, 2], [0, 2, 0.4]]
      k: [[2, 0, 0], [0, 2, 0], [0, 0.4, 2], [0.5, 0.5, 0.5]]
      v: [[1, 0], [0, 1], [2, 2], [-1, 1]]
      mask: padding
      padding: 1
      masked: false
      caption:
        en: >-
          Rows are the target, and columns the source. Find the largest weight in each row, and see the word order
          cross over. Then pick a cell in the row of *Ali*, and switch the mask on. Q, K and V are made up; the
          weights and outputs are computed from them.
        tr: >-
          Satırlar hedefi, sütunlar kaynağı gösteriyor. Her satırın en büyük ağırlığını bul; sözcük sırasının nasıl
          çaprazlandığını göreceksin. Sonra *Ali* satırından bir hücre seçip maskeyi aç. Q, K ve V uydurmadır;
          ağırlıklar ve çıktılar bunlardan hesaplanır.

  - id: cross-padding-switch
    type: choice
    prompt:
      en: With no mask, `<pad>` takes about 13% of each row. What becomes of that share when the mask is on?
      tr: Maske kapalıyken `<pad>` her satırın yaklaşık %13'ünü alıyor. Maske açılınca bu paya ne olur?
    options:
      - {id: proportional, text: {en: The real tokens' weights all grow by the same factor, tr: Gerçek token'ların ağırlıkları aynı oranda büyür}, correct: true}
      - id: lost
        text: {en: "It is lost, and the row adds up to 87%", tr: Kaybolur ve satırın toplamı %87'de kalır}
        feedback:
          en: That would be a mask after the softmax. Look at the row's sum in the figure.
          tr: Maske softmax'tan sonra uygulansaydı öyle olurdu. Görselde satır toplamına bak.
      - id: equal
        text: {en: Each real token gets an equal third of it, tr: Gerçek token'lar onu üç eşit parçaya böler}
        feedback:
          en: Compare a large cell and a small one, before and after. Do they gain the same amount?
          tr: Büyük bir hücreyle küçük bir hücreyi maskeden önce ve sonra karşılaştır. Artışları eşit mi?
      - id: winner
        text: {en: All of it goes to the strongest real token, tr: Tamamı en güçlü gerçek token'a gider}
        feedback:
          en: Watch a small cell as you switch. The total that it is divided by shrinks too.
          tr: Maskeyi açarken küçük bir hücreyi izle. Onun bölündüğü toplam da küçülüyor.
    hints:
      - en: The real scores stay as they were. What changes in the softmax's division?
        tr: Gerçek token'ların skorları değişmiyor. Softmax'taki bölmede değişen ne?
    explanation:
      en: >-
        One term leaves the total, so every real weight is divided by a smaller number. In the row of *Ali*,
        72.7% becomes 83.4%, and 7.2% becomes 8.3%: just what they would be had the source never been padded.
      tr: >-
        Toplamdan bir terim eksildiği için her gerçek ağırlık daha küçük bir sayıya bölünür. *Ali* satırında %72.7
        olan ağırlık %83.4'e, %7.2 olan %8.3'e çıkar. Kaynağa hiç padding eklenmeseydi de bu sayılar çıkardı.

  - text:
      en: |
        ## Reading the table

        The largest weight in a row shows which source token that row looks at most. Listing these gives a rough
        **alignment** of the two sentences. Take it as a clue to what the model does, and not as an explanation: a
        row of `enc` has already mixed in its neighbours, and other heads may look elsewhere.

        `argmax` gives the *position* of the largest entry, where `max` gives the entry itself. Like `max` and
        `mean`, it removes the axis that you name:

        ```python
        >>> a = np.array([[1, 9, 3],
        ...               [8, 2, 5]])
        >>> print(a.argmax(axis=1))
        [1 0]
        >>> print(a.argmax(axis=0))
        [1 0 1]
        ```

        With several heads there is a table for each, `(heads, n, m)` in all. To get one picture, it is usual to
        average the heads' tables first.
      tr: |
        ## Tabloyu okumak

        Bir satırın en büyük ağırlığı, o satırın en çok hangi kaynak token'a baktığını gösterir. Bunları
        alt alta yazınca iki cümle arasında kaba bir **hizalama** elde edersin. Bunu modelin davranışının açıklaması değil,
        bir ipucu say: `enc`'in her satırına komşuları çoktan karışmıştır, başka head'ler de başka yerlere bakıyor olabilir.

        `max` en büyük elemanın kendisini, `argmax` ise *yerini* verir. `max` ve `mean` gibi o da belirttiğin ekseni
        ortadan kaldırır:

        ```python
        >>> a = np.array([[1, 9, 3],
        ...               [8, 2, 5]])
        >>> print(a.argmax(axis=1))
        [1 0]
        >>> print(a.argmax(axis=0))
        [1 0 1]
        ```

        Birden çok head varsa her birinin ayrı bir tablosu olur; hepsi birlikte `(heads, n, m)` şeklindedir. Hepsini
        bir arada görmek için genellikle bu tabloların ortalaması alınır.

  - id: cross-alignment
    type: code
    prompt:
      en: |
        Write `align(weights)`. The cross-attention `weights` have shape `(heads, n, m)`, for `n` target tokens
        and `m` source tokens.

        Average them over the heads. Then return, for each target token, the position of the source token with the
        largest average weight: `n` whole numbers, counted from 0, as an array or a list. There are no ties.
      tr: |
        `align(weights)` fonksiyonunu yaz. Cross-attention ağırlıkları olan `weights`, `n` hedef ve `m` kaynak token
        için `(heads, n, m)` şeklinde.

        Önce head'lerin ortalamasını al. Sonra her hedef token için, ortalama ağırlığı en büyük olan kaynak token'ın
        yerini döndür: 0'dan başlayarak sayılan `n` tam sayı, dizi ya da liste olarak. Eşitlik çıkmayacak.
    starter:
      en: |
        import numpy as np

        def align(weights):
            # One source position for each target token.
            ...
      tr: |
        import numpy as np

        def align(weights):
            # Her hedef token için bir kaynak konumu.
            ...
    solution: |
      import numpy as np

      def align(weights):
          table = weights.mean(axis=0)
          return table.argmax(axis=1)
    tests:
      - name: {en: Two heads that do not always agree, tr: Her zaman anlaşamayan iki head}
        setup: |
          weights = np.array([
              [[0.7, 0.1, 0.1, 0.1], [0.5, 0.0, 0.4, 0.1], [0.1, 0.2, 0.3, 0.4]],
              [[0.6, 0.2, 0.0, 0.2], [0.0, 0.6, 0.4, 0.0], [0.1, 0.8, 0.1, 0.0]],
          ])
        call: &align align(weights)
      - name: {en: A target longer than its source, tr: Kaynağından uzun bir hedef}
        hidden: true
        setup: weights = rng.dirichlet(np.ones(5), size=(3, 9))
        call: *align
      - name: {en: All three axes of one length, tr: Üç eksen de aynı uzunlukta}
        hidden: true
        setup: weights = rng.dirichlet(np.ones(6), size=(6, 6))
        call: *align
      - name: {en: "One head, or one target token", tr: Tek head ya da tek hedef token}
        hidden: true
        setup: weights = rng.dirichlet(np.ones(5), size=(3, 4))
        call: (align(weights[:1]), align(weights[:, :1]))
    mistakes:
      - id: wrong-axis
        replace: ["argmax(axis=1)", "argmax(axis=0)"]
        say:
          en: You find the best target token for each source token. Search along each row, not down each column.
          tr: Her kaynak token için en güçlü hedef token'ı buluyorsun. Sütunlar boyunca değil, satırlar boyunca ara.
      - id: first-head-only
        replace: ["weights.mean(axis=0)", "weights[0]"]
        say:
          en: You read only the first head. Average all of them.
          tr: Yalnızca ilk head'i okuyorsun. Hepsinin ortalamasını al.
      - id: loudest-head
        replace: ["weights.mean(axis=0)", "weights.max(axis=0)"]
        say:
          en: You follow whichever head has the largest weight. Take the mean of the heads instead.
          tr: En büyük ağırlık hangi head'deyse ona uyuyorsun. Bunun yerine head'lerin ortalamasını al.
      - id: weight-for-position
        replace: ["table.argmax", "table.max"]
        say:
          en: These are the largest weights themselves. Return where they stand.
          tr: Bunlar en büyük ağırlıkların kendileri. Onların yerlerini döndür.
    hints:
      - en: Two axes have to go, one after the other. Which one should be left?
        tr: İki eksen sırayla ortadan kalkacak. Geriye hangisi kalmalı?
      - en: "`weights.mean(axis=0)` leaves an `(n, m)` table. Now use `argmax` on the axis of the source tokens."
        tr: "`weights.mean(axis=0)` geriye `(n, m)` şeklinde bir tablo bırakır. Şimdi kaynak token'ların ekseninde `argmax` kullan."
    explanation:
      en: >-
        The example gives 0, 2, 1, the crossing of the two word orders. In its middle row the winner is neither
        head's favourite, which shows how much one such number leaves out.
      tr: >-
        Örnekte 0, 2, 1 çıkar; bu, iki dilin sözcük sırasındaki çaprazlanmadır. Ortadaki satırda kazanan, iki head'in
        de ilk tercihi değil. Tek bir sayının ne çok şeyi dışarıda bıraktığı buradan da belli.

  - text:
      en: |
        ## With several heads

        Heads work as before. Queries, keys and values are each split by columns, every head attends on its own, and
        the results are merged and projected with `w_o`. What is new is that there are two lengths, so it pays to ask
        of each array: does it have a row for each target token, or for each source token?

        With 2 target tokens, 5 source tokens, a width of 12 and 3 heads, the queries go from `(2, 12)` to `(3, 2, 4)`.
        The scores are still divided by the root of one head's width, here $\sqrt{4}$. Neither length has a say in that.
      tr: |
        ## Birden çok head ile

        Head'ler eskisi gibi çalışır. Query, key ve value'lar sütunlarından bölünür, her head kendi attention'ını
        hesaplar, sonuçlar birleştirilip `w_o` ile çarpılır. Tek yenilik, ortada iki ayrı uzunluk olması. Bu yüzden her
        dizi için şunu sor: satırları hedef token'lara mı ait, kaynak token'lara mı?

        2 hedef token, 5 kaynak token, 12 genişlik ve 3 head varken query'ler `(2, 12)` şeklinden `(3, 2, 4)` şekline
        geçer. Skorlar yine tek bir head'in genişliğinin kareköküne, burada $\sqrt{4}$ değerine bölünür. Cümlelerin
        uzunluğu ölçeği etkilemez.

  - id: cross-head-shapes
    type: match
    params:
      n: rng.integers(3, 10)
      m: rng.integers(3, 10)
      heads: rng.integers(2, 5)
      width: rng.integers(3, 9)
      d: heads * width
    require:
      - len({n, m, heads, width, d}) == 5
    variants: 16
    example: {n: 3, m: 7, heads: 2, width: 5}
    prompt:
      en: Now there are {{n}} target tokens, {{m}} source tokens, a width of {{d}} and {{heads}} heads. Match each array to its shape.
      tr: Bu kez {{n}} hedef token, {{m}} kaynak token ve {{heads}} head var; genişlik {{d}}. Her diziyi şekliyle eşleştir.
    pairs:
      - [{id: values, text: {en: "The values, split into heads", tr: Head'lere bölünmüş value'lar}}, {id: source-heads, text: "`({{heads}}, {{m}}, {{width}})`"}]
      - [{id: weights, text: {en: The weights of all heads, tr: Bütün head'lerin ağırlıkları}}, {id: tables, text: "`({{heads}}, {{n}}, {{m}})`"}]
      - [{id: mixes, text: {en: "The heads' outputs, before merging", tr: Head'lerin birleştirilmeden önceki çıktıları}}, {id: target-heads, text: "`({{heads}}, {{n}}, {{width}})`"}]
      - [{id: result, text: {en: "The result, after `w_o`", tr: "`w_o`'dan sonraki sonuç"}}, {id: target-rows, text: "`({{n}}, {{d}})`"}]
    distractors:
      - {id: turned, text: "`({{heads}}, {{m}}, {{n}})`"}
      - {id: source-rows, text: "`({{m}}, {{d}})`"}
    hints:
      - en: One head is {{width}} wide. Mixing the values uses up the axis of the source tokens.
        tr: Bir head'in genişliği {{width}}. Value'lar harmanlanırken kaynak token'ların ekseni ortadan kalkar.
    explanation:
      en: >-
        In each head, weights of `({{n}}, {{m}})` times values of `({{m}}, {{width}})` give `({{n}}, {{width}})`. From
        there on the source's length appears nowhere.
      tr: >-
        Her head'de `({{n}}, {{m}})` şeklindeki ağırlıklar `({{m}}, {{width}})` şeklindeki value'larla çarpılır ve
        `({{n}}, {{width}})` çıkar. Kaynağın uzunluğu bundan sonra hiçbir yerde görünmez.

  - id: cross-attention-heads
    type: code
    uses: [multi_head, key_mask]
    provides: [cross_attention]
    prompt:
      en: |
        Write `cross_attention(y, enc, p, heads, real)`. Your `multi_head(x, source, p, heads, allowed)` can do the
        work, if you give it the right rows and the right mask; you also have your `key_mask(real, n)`.

        | Argument | What it is |
        |---|---|
        | `y` | The target, `(n, d)`; `n` may be 1 |
        | `enc` | The source, `(m, d)` |
        | `p` | `w_q`, `w_k`, `w_v` and `w_o`, as `multi_head` takes them |
        | `real` | `(m,)`, `False` where the source is padding |

        Every target token may look at every real source token. Return the `(n, d)` output of attention alone, with no
        residual and no norm. Do not round, and leave the arguments unchanged.
      tr: |
        `cross_attention(y, enc, p, heads, real)` fonksiyonunu yaz. Doğru satırları ve doğru maskeyi verirsen işi
        `multi_head(x, source, p, heads, allowed)` fonksiyonun görür; `key_mask(real, n)` de elinin altında.

        | Argüman | Nedir? |
        |---|---|
        | `y` | Hedef, `(n, d)`; `n` 1 de olabilir |
        | `enc` | Kaynak, `(m, d)` |
        | `p` | `multi_head`'in beklediği `w_q`, `w_k`, `w_v` ve `w_o` |
        | `real` | `(m,)`; kaynağın padding olan yerlerinde `False` |

        Her hedef token bütün gerçek kaynak token'lara bakabilir. Yalnızca attention'ın `(n, d)` şeklindeki çıktısını
        döndür; residual ya da norm ekleme. Yuvarlama yapma, argümanları değiştirme.
    starter:
      en: |
        import numpy as np

        def cross_attention(y, enc, p, heads, real):
            # Who looks, who is looked at, and what is hidden?
            ...
      tr: |
        import numpy as np

        def cross_attention(y, enc, p, heads, real):
            # Kim bakıyor, kime bakılıyor, ne gizleniyor?
            ...
    solution: |
      import numpy as np

      def cross_attention(y, enc, p, heads, real):
          allowed = key_mask(real, len(y))
          return multi_head(y, enc, p, heads, allowed)
    tests:
      - name: {en: Three target tokens and a padded source, tr: Üç hedef token ve padding içeren bir kaynak}
        setup: |
          y, enc = (rng.uniform(-1.5, 1.5, size=(n, 4)).round(1) for n in (3, 5))
          p = {k: rng.uniform(-1, 1, size=(4, 4)).round(1) for k in ("w_q", "w_k", "w_v", "w_o")}
          real = np.array([True, True, True, True, False])
        call: cross_attention(y, enc, p, 2, real)
        unchanged: [y, enc, p, real]
      - name: {en: Two sentences of the same length, tr: Aynı uzunlukta iki cümle}
        hidden: true
        setup: |
          y, enc = rng.normal(size=(2, 6, 6))
          p = {k: rng.normal(size=(6, 6)) / np.sqrt(6) for k in ("w_q", "w_k", "w_v", "w_o")}
          real = rng.permutation(6) < 4
        call: cross_attention(y, enc, p, 3, real)
      - name: {en: The first step of a translation, tr: Çevirinin ilk adımı}
        hidden: true
        setup: |
          y, enc = rng.normal(size=(1, 8)), rng.normal(size=(5, 8))
          p = {k: rng.normal(size=(8, 8)) / np.sqrt(8) for k in ("w_q", "w_k", "w_v", "w_o")}
          real = np.arange(5) < 3
        call: cross_attention(y, enc, p, 2, real)
      - name: {en: "Whole numbers, and a target longer than its source", tr: Tam sayılar ve kaynağından uzun bir hedef}
        setup: |
          y = np.array([[1, 0, -2, 1], [0, 2, 1, -1], [3, -1, 0, 1]])
          enc, real = np.array([[2, 1, 0, -1], [-1, 0, 1, 2]]), np.array([True, True])
          p = {name: rng.uniform(-0.6, 0.6, size=(4, 4)).round(1) for name in ("w_q", "w_k", "w_v", "w_o")}
        call: cross_attention(y, enc, p, 2, real)
        unchanged: [y, enc, p, real]
    mistakes:
      - id: swapped-sources
        replace: ["multi_head(y, enc,", "multi_head(enc, y,"]
        say:
          en: Your source looks at your target. The first argument of `multi_head` gives the queries.
          tr: Senin kodunda kaynak hedefe bakıyor. `multi_head`'in ilk argümanı query'lerin geldiği satırlardır.
      - id: missing-mask
        replace: ["key_mask(real, len(y))", "np.ones((len(y), len(enc)), dtype=bool)"]
        say:
          en: Your target looks at the source's padding too. Make the mask from `real`.
          tr: Hedef, kaynaktaki padding'e de bakıyor. Maskeyi `real`'dan kur.
      - id: needless-mask
        replace: ["key_mask(real, len(y))", "key_mask(real, len(y)) & np.tri(len(y), len(enc), dtype=bool)"]
        say:
          en: Your mask is causal, so the first target token sees only the first source token. Hide only the padding.
          tr: Kurduğun maske nedensel; ilk hedef token yalnızca ilk kaynak token'ı görebiliyor. Yalnızca padding'i gizle.
      - id: mask-rows-from-source
        replace: ["len(y)", "len(enc)"]
        say:
          en: Your mask has a row for each source token. It needs one for each query, and those come from the target.
          tr: Maskende her kaynak token için bir satır var. Oysa her query için bir satır gerekir; query'ler de hedeften gelir.
      - id: residual-too-early
        replace: ["return multi_head", "return y + multi_head"]
        say:
          en: You add `y` to the output. That is the block's job; return the attention alone.
          tr: Çıktıya `y`'yi ekliyorsun. O, bloğun işi; burada yalnızca attention'ı döndür.
    hints:
      - en: In your blocks, `multi_head` got the same rows twice. Now it gets two different arrays.
        tr: Yazdığın bloklarda `multi_head` aynı satırları iki kez alıyordu. Şimdi iki ayrı dizi alacak.
      - en: The mask has the shape of one head's weights, `(n, m)`. Which array's length is `n`?
        tr: Maske, tek bir head'in ağırlıklarıyla aynı şekle sahiptir, yani `(n, m)`. `n` hangi dizinin uzunluğu?
      - en: Make `allowed` with `key_mask(real, len(y))`. In `multi_head`, `x` is the target and `source` the source.
        tr: "`allowed`'ı `key_mask(real, len(y))` ile kur. `multi_head` içinde `x` hedef, `source` kaynaktır."
    explanation:
      en: >-
        No new arithmetic was needed. Self-attention and cross-attention are one function; they differ in what it is
        given, and each has learned matrices of its own.
      tr: >-
        Yeni bir hesap gerekmedi. Self-attention da cross-attention da aynı fonksiyondur; yalnızca girdileri farklıdır ve
        her birinin öğrenilmiş matrisleri ayrıdır.

  - text:
      en: |
        ## Read once, ask often

        A translation is written one token at a time. At each step `y` gains a row, and the new row puts a new question
        to the source. In our example the target is first `<start>`, then `<start>` *Ali*, then `<start>` *Ali reads*.

        Information crosses in one direction only. Cross-attention reads `enc` and never writes to it, just as looking up
        a word does not change the dictionary. And the target's rows do not meet each other here: each takes its own query
        to the source, and comes back with its own mix.
      tr: |
        ## Bir kez oku, çok kez sor

        Çeviri token token yazılır. Her adımda `y`'ye bir satır eklenir ve yeni satır kaynağa yeni bir soru sorar. Bizim
        örneğimizde hedef önce `<başla>`, sonra `<başla>` *Ali*, sonra da `<başla>` *Ali kitap* olur.

        Bilgi tek yönde akar. Sözlüğe bakmak sözlüğü nasıl değiştirmiyorsa cross-attention da `enc`'i okur, ama ona hiçbir
        şey yazmaz. Hedefin satırları da burada birbiriyle karşılaşmaz: her biri kaynağa kendi query'siyle gider, kendi
        harmanıyla döner.

  - id: cross-what-is-new
    type: choice
    prompt:
      en: A row is appended to `y`. Which of these has to be computed now, and cannot be kept from the step before?
      tr: "`y`'nin sonuna bir satır eklendi. Bunlardan hangisi önceki adımdan saklanamaz, şimdi hesaplanması gerekir?"
    options:
      - {id: row, text: {en: One more row of weights, tr: Yeni bir ağırlık satırı}, correct: true}
      - id: column
        text: {en: One more column of weights, tr: Yeni bir ağırlık sütunu}
        feedback:
          en: In self-attention a new token is also a new key. Here the columns are source tokens, and none was added.
          tr: Self-attention'da yeni token aynı zamanda yeni bir key'dir. Burada ise sütunlar kaynak token'lardır; onlara eklenen olmadı.
      - id: keys
        text: {en: The source's keys and values, tr: Kaynağın key ve value'ları}
        feedback:
          en: Look at how `k` and `v` are made. Does `y` appear in either line?
          tr: "`k` ile `v`'nin nasıl üretildiğini hatırla. O satırlarda `y` geçiyor mu?"
      - id: old-rows
        text: {en: The weights of the earlier target tokens, tr: Önceki hedef token'ların ağırlıkları}
        feedback:
          en: The softmax runs along each row. A new row takes nothing away from the others.
          tr: Softmax her satırda ayrı çalışır. Yeni satır ötekilerin payından bir şey almaz.
    hints:
      - en: For each one, ask whether anything that it is computed from has changed.
        tr: Her birinin nelerden hesaplandığını düşün. Bunlardan değişen var mı?
    explanation:
      en: >-
        The new query meets the old keys, and that is all. So the encoder runs once for a sentence, and each
        cross-attention projects its keys and values once, however long the translation gets.
      tr: >-
        Yeni query eski key'lerle karşılaştırılır, hepsi bu. Çeviri ne kadar uzarsa uzasın encoder cümle başına bir kez
        çalışır; her cross-attention da key ve value'larını bir kez hesaplar.

  - id: cross-prepared-source
    type: code
    uses: [split_heads, merge_heads, masked_attention, key_mask]
    prompt:
      en: |
        To save work, the source has been projected and split once and for all:

        ```python
        k = split_heads(enc @ p["w_k"], heads)
        v = split_heads(enc @ p["w_v"], heads)
        ```

        Write `ask_source(y, k, v, p, real)`, which returns what `cross_attention` would, without being given `enc` or
        `heads`. `y` and the result have shape `(n, d)`, and `n` may be 1. `k` and `v` have shape `(heads, m, d // heads)`,
        `real` is `False` for the source's padding, and `p` holds `w_q` and `w_o`.

        You have your `split_heads(x, heads)`, `merge_heads(x)`, `key_mask(real, n)` and
        `masked_attention(q, k, v, allowed)`. Do not round, and leave the arguments unchanged.
      tr: |
        Aynı hesap yinelenmesin diye kaynağın projeksiyonları bir kez alınıp head'lere bölünmüş:

        ```python
        k = split_heads(enc @ p["w_k"], heads)
        v = split_heads(enc @ p["w_v"], heads)
        ```

        `enc` ve `heads` verilmeden `cross_attention` ile aynı sonucu döndüren `ask_source(y, k, v, p, real)` fonksiyonunu
        yaz. `y` de sonuç da `(n, d)` şeklinde; `n` 1 de olabilir. `k` ile `v`'nin şekli `(heads, m, d // heads)`. `real`
        kaynaktaki padding'de `False`; `p` içinde `w_q` ve `w_o` var.

        Yazdığın `split_heads(x, heads)`, `merge_heads(x)`, `key_mask(real, n)` ve `masked_attention(q, k, v, allowed)`
        hazır. Yuvarlama yapma, argümanları değiştirme.
    starter:
      en: |
        import numpy as np

        def ask_source(y, k, v, p, real):
            # The keys and values are ready.
            # Do the target's share of the work.
            ...
      tr: |
        import numpy as np

        def ask_source(y, k, v, p, real):
            # Key ve value'lar hazır. İşin hedefe düşen kısmını yap.
            ...
    solution: |
      import numpy as np

      def ask_source(y, k, v, p, real):
          q = split_heads(y @ p["w_q"], len(k))
          mixes = masked_attention(q, k, v, key_mask(real, len(y)))
          return merge_heads(mixes) @ p["w_o"]
    tests:
      - name: {en: Three target tokens and two heads, tr: Üç hedef token ve iki head}
        setup: |
          y = rng.uniform(-1.5, 1.5, size=(3, 8)).round(1)
          k, v = rng.uniform(-1, 1, size=(2, 2, 5, 4)).round(1)
          p = {name: rng.uniform(-0.6, 0.6, size=(8, 8)).round(1) for name in ("w_q", "w_o")}
          real = np.array([True, True, True, True, False])
        call: &ask ask_source(y, k, v, p, real)
        unchanged: [y, k, v, p, real]
      - name: {en: Only the newest token, tr: Yalnızca en yeni token}
        hidden: true
        setup: |
          y, (k, v) = rng.normal(size=(1, 6)), rng.normal(size=(2, 3, 7, 2))
          p = {name: rng.normal(size=(6, 6)) / np.sqrt(6) for name in ("w_q", "w_o")}
          real = rng.permutation(7) < 5
        call: *ask
      - name: {en: Two sentences of the same length, tr: Aynı uzunlukta iki cümle}
        hidden: true
        setup: |
          y, (k, v) = rng.normal(size=(4, 6)), rng.normal(size=(2, 2, 4, 3))
          p = {name: rng.normal(size=(6, 6)) / np.sqrt(6) for name in ("w_q", "w_o")}
          real = np.arange(4) < 3
        call: *ask
      - name: {en: "Whole numbers, and a single head", tr: Tam sayılar ve tek head}
        setup: |
          y = np.array([[1, 0, -2, 1], [0, 2, 1, -1], [3, -1, 0, 1]])
          k, v = rng.integers(-2, 3, size=(2, 1, 4, 4))
          p = {name: rng.integers(-1, 2, size=(4, 4)) for name in ("w_q", "w_o")}
          real = np.array([False, True, True, True])
        call: ask_source(y, k, v, p, real)
        unchanged: [y, k, v, p, real]
    mistakes:
      - id: queries-not-projected
        replace: ['y @ p["w_q"]', y]
        say:
          en: You use the rows of `y` as queries. Project them with `w_q` before you split them.
          tr: "`y`'nin satırlarını doğrudan query olarak kullanıyorsun. Bölmeden önce onları `w_q` ile çarp."
      - id: output-not-projected
        replace: [' @ p["w_o"]', ""]
        say:
          en: Your heads are merged, but the last projection, `w_o`, is missing.
          tr: Head'leri birleştirmişsin, ama son projeksiyon olan `w_o` eksik.
      - id: missing-mask
        replace: ["key_mask(real, len(y))", "np.ones((len(y), len(real)), dtype=bool)"]
        say:
          en: The prepared keys include those of the padding. You still have to hide them with `real`.
          tr: Hazır key'lerin arasında padding'in key'leri de var. Onları yine `real` ile gizlemelisin.
      - id: heads-not-transposed
        replace: ["merge_heads(mixes)", "mixes.reshape(y.shape)"]
        say:
          en: A reshape alone puts pieces of different tokens into one row. Use your `merge_heads`.
          tr: Tek başına reshape, farklı token'ların parçalarını aynı satıra koyar. Yazdığın `merge_heads`'i kullan.
    hints:
      - en: Go through the steps of `multi_head`, and cross out the two that have been done for you.
        tr: "`multi_head`'in adımlarını gözden geçir; senin yerine yapılmış olan ikisinin üstünü çiz."
      - en: The number of heads is the length of the first axis of `k`. Project and split the queries, attend, merge, project.
        tr: Head sayısı, `k`'nin ilk ekseninin uzunluğudur. Query'leri üret ve böl, attention'ı hesapla, birleştir, projeksiyonu al.
      - en: Start with `q = split_heads(y @ p["w_q"], len(k))`. The mask is `key_mask(real, len(y))`.
        tr: '`q = split_heads(y @ p["w_q"], len(k))` ile başla. Maske `key_mask(real, len(y))` olur.'
    explanation:
      en: >-
        For a source of 20 tokens and 30 steps of writing, 20 rows go through `w_k` in place of 600. The lesson on
        generation plays the same trick on self-attention, where the keys keep growing.
      tr: >-
        20 token'lık bir kaynak ve 30 yazma adımı için `w_k` ile 600 yerine yalnızca 20 satır çarpılır. Metin üretme
        dersinde aynı yöntemi, key'leri sürekli çoğalan self-attention'a uygulayacağız.

  - id: cross-score-count
    type: blank
    params:
      m: rng.integers(5, 10)
      n: rng.integers(3, 8)
      heads: rng.integers(2, 5)
      rows: heads * n
      weights: rows * m
      more: heads * m
    require:
      - len({m, n, heads, rows}) == 4
      - weights <= 120
    variants: 16
    example: {m: 6, n: 4, heads: 2}
    prompt:
      en: A source has {{m}} tokens and no padding. The target has reached {{n}} tokens, and there are {{heads}} heads.
      tr: Kaynakta {{m}} token var, padding yok. Hedef {{n}} token'a ulaşmış; head sayısı {{heads}}.
    text:
      en: One cross-attention holds ____ weights, which add up to ____. The next target token brings ____ more weights.
      tr: Bir cross-attention'da ____ ağırlık bulunur; bunların toplamı ____ eder. Sıradaki hedef token ____ ağırlık daha getirir.
    answers: [{number: '{{weights}}'}, {number: '{{rows}}'}, {number: '{{more}}'}]
    hints:
      - en: Each head has a table of its own. What adds up to 1 in it, a row or a column?
        tr: Her head'in ayrı bir tablosu var. Bu tabloda toplamı 1 olan satır mı, sütun mu?
    explanation:
      en: >-
        There are ${{heads}} \cdot {{n}} = {{rows}}$ rows of {{m}} weights, and each row adds up to 1. Columns have no
        such rule: one source word may be used by many target tokens, and another by hardly any.
      tr: >-
        Her biri {{m}} ağırlıktan oluşan ${{heads}} \cdot {{n}} = {{rows}}$ satır var ve her satırın toplamı 1.
        Sütunlar için böyle bir kural yok: bir kaynak sözcüğe birçok hedef token bakarken bir başkasına neredeyse hiç
        bakılmayabilir.

  - text:
      en: |
        ## Check yourself

        Without looking back, can you:

        - say what a row and a column of the weights stand for, and which of them adds up to 1?
        - explain how the model copes with two different word orders?
        - give the shape of the mask, and say what it hides?
        - say which length the output has, and why the residual needs that?
        - list what can be computed once for a whole translation?

        Cross-attention lets a target token read the source, but not the words written before it. For a translation it needs
        both, and the next lesson puts them into one block.

        ## Further reading

        PyTorch has no separate class for cross-attention either. Its
        [MultiheadAttention](https://docs.pytorch.org/1.8.1/generated/torch.nn.MultiheadAttention.html) is called with
        `query`, `key` and `value`, and you decide where they come from. Mind its `key_padding_mask`: there `True` means
        "ignore", the opposite of your `real`.
      tr: |
        ## Kendini yokla

        Geri dönüp bakmadan yanıtlayabilir misin?

        - Ağırlık tablosunda satır neyi, sütun neyi gösterir? Hangisinin toplamı 1'dir?
        - Model, iki dilin farklı sözcük sırasıyla nasıl baş eder?
        - Maskenin şekli nedir, neyi gizler?
        - Çıktının uzunluğu hangi cümleninkidir? Residual bağlantı için bu neden gerekir?
        - Bütün bir çeviri boyunca neleri bir kez hesaplamak yeter?

        Cross-attention hedef token'a kaynağı okutur, ama ondan önce yazılmış sözcükleri okutmaz. Çeviri için ikisi de gerekir;
        sıradaki derste ikisini tek bir blokta birleştireceksin.

        ## Meraklısına

        PyTorch'ta da cross-attention için ayrı bir sınıf yoktur.
        [MultiheadAttention](https://docs.pytorch.org/1.8.1/generated/torch.nn.MultiheadAttention.html) (İngilizce) `query`,
        `key` ve `value` ile çağrılır; bunların nereden geleceğine sen karar verirsin. `key_padding_mask` argümanına dikkat et:
        orada `True`, senin `real` dizindekinin tersine, "yok say" demektir.
