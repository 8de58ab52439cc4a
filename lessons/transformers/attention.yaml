format: 1
id: attention
language: en
title: {en: "Attention: tokens look at each other", tr: "Attention: token'lar birbirine bakıyor"}
summary:
  en: Let each token gather what it needs from the others, with queries, keys and values.
  tr: Query, key ve value'larla her token'ın, ihtiyacı olan bilgiyi ötekilerden toplamasını sağla.
steps:
  - text:
      en: |
        *The bat flew.* *The bat broke.* You saw an animal in the first sentence and a piece of wood
        in the second. But the embedding table has a single row for *bat*, and hands out the same
        vector both times. **How can *bat* find out which kind of bat it is?**

        It has to look at the other tokens. The way it does so is called **attention**, and it is
        the idea that the whole transformer is built around. You already have both ingredients:
        the dot product and the softmax.

        ## A mix of the neighbours

        Let's start from the end. Suppose each token has a small vector to offer, with two made-up
        features: *animal* and *sport*. Suppose too that *bat* has decided how much to listen to
        each token, itself included. These shares are its **weights**, and they add up to 1.

        | Token | Offers (animal, sport) | Weight | Weight × vector |
        |---|---|---|---|
        | The | (0, 0) | 0.1 | (0, 0) |
        | bat | (1, 1) | 0.3 | (0.3, 0.3) |
        | flew | (2, 0) | 0.6 | (1.2, 0) |
        | Total | | 1 | **(1.5, 0.3)** |

        On its own, *bat* was undecided: $(1, 1)$. The mix, a **weighted average**, clearly says
        *animal*.
      tr: |
        *Tam yüz lira.* *Bu yüz gülüyor.* İlkinde aklına bir sayı geldi, ikincisinde bir çehre. Oysa
        embedding tablosunda *yüz* için tek bir satır var; iki cümlede de aynı vektör çıkıyor.
        **Peki *yüz*, hangi yüz olduğunu nereden bilecek?**

        Öteki token'lara bakması gerek. Bu bakışın adı **attention** (dikkat); bütün transformer bu
        fikrin çevresine kuruludur. Gereken iki malzeme de elinde: iç çarpım ve softmax.

        ## Komşulardan bir harman

        Sondan başlayalım. Her token'ın ötekilere sunduğu küçük bir vektörü olsun; iki elemanına da biz ad
        uyduralım: *sayı* ve *çehre*. Diyelim ki *yüz*, kendisi dâhil her token'a ne kadar kulak
        vereceğine de karar vermiş. Bu paylara **ağırlık** denir; toplamları 1'dir.

        | Token | Sunduğu (sayı, çehre) | Ağırlık | Ağırlık × vektör |
        |---|---|---|---|
        | Tam | (0, 0) | 0.1 | (0, 0) |
        | yüz | (1, 1) | 0.3 | (0.3, 0.3) |
        | lira | (2, 0) | 0.6 | (1.2, 0) |
        | Toplam | | 1 | **(1.5, 0.3)** |

        Tek başınayken *yüz* kararsızdı: $(1, 1)$. Harman, yani **ağırlıklı ortalama**, ise açıkça
        *sayı* diyor.

  - id: weighted-mix-by-hand
    type: blank
    prompt:
      en: >-
        In *The bat broke*, the three tokens offer $(0, 0)$, $(1, 1)$ and $(0, 3)$, and *bat* gives
        them the weights 0.1, 0.4 and 0.5. What is its mix now?
      tr: >-
        *Bu yüz gülüyor* cümlesinde üç token sırayla $(0, 0)$, $(1, 1)$ ve $(0, 3)$ vektörlerini
        sunuyor; *yüz* de onlara 0.1, 0.4 ve 0.5 ağırlıklarını veriyor. Bu kez harman ne çıkar?
    text:
      en: "Animal: ____, sport: ____"
      tr: "Sayı: ____, çehre: ____"
    answers: [{number: 0.4}, {number: 1.9}]
    hints:
      - en: Multiply each vector by its weight. Then add up the first entries, and the second entries.
        tr: Her vektörü kendi ağırlığıyla çarp. Sonra ilk elemanları ayrı, ikinci elemanları ayrı topla.
    explanation:
      en: >-
        $(0, 0) + (0.4, 0.4) + (0, 1.5) = (0.4, 1.9)$. The same token with other neighbours ends up
        with another vector: it now depends on the context.
      tr: >-
        $(0, 0) + (0.4, 0.4) + (0, 1.5) = (0.4, 1.9)$. Token aynı, ama komşuları değişince vektörü de
        değişti: artık bağlama bağlı.

  - text:
      en: |
        ## Query, key and value

        Nobody can list the weights for every possible sentence, so they must be computed. Think of
        a library: you come with a question, compare it with the titles on the spines, and read
        what is inside the books that fit. In attention, every token has three vectors:

        - a **query**: what am I looking for?
        - a **key**: what can I be found by?
        - a **value**: what do I hand over? These are the vectors that you have just mixed.

        A query's dot product with a key is a **score**, and the softmax turns the scores into
        weights. Say the query of *bat* is $(2, 1)$:

        | Token | Key | Score | Weight | Value |
        |---|---|---|---|---|
        | The | (0, 0) | 2·0 + 1·0 = 0 | 0.090 | (0, 0) |
        | bat | (0, 1) | 2·0 + 1·1 = 1 | 0.245 | (1, 1) |
        | flew | (1, 0) | 2·1 + 1·0 = 2 | 0.665 | (2, 0) |

        The output is $0.245 \cdot (1, 1) + 0.665 \cdot (2, 0) = (1.575, 0.245)$. Unlike you in the
        library, a query never picks just one book. It reads a little of all of them.
      tr: |
        ## Query, key ve value

        Kurulabilecek her cümle için ağırlıkları önceden yazamayız; hesaplamamız gerekir. Bir
        kütüphane düşün: aklında bir soruyla gelirsin, sorunu kitapların sırtındaki adlarla
        karşılaştırırsın, uyanların da içini okursun. Attention'da her token'ın üç vektörü vardır:

        - **query** (sorgu): Ne arıyorum?
        - **key** (anahtar): Beni arayan neyle bulur?
        - **value** (değer): Bulana ne veririm? Az önce harmanladığın vektörler bunlardı.

        Query ile key'in iç çarpımına **skor** denir; softmax da skorları ağırlığa çevirir. *yüz*
        token'ının query'si $(2, 1)$ olsun:

        | Token | Key | Skor | Ağırlık | Value |
        |---|---|---|---|---|
        | Tam | (0, 0) | 2·0 + 1·0 = 0 | 0.090 | (0, 0) |
        | yüz | (0, 1) | 2·0 + 1·1 = 1 | 0.245 | (1, 1) |
        | lira | (1, 0) | 2·1 + 1·0 = 2 | 0.665 | (2, 0) |

        Çıktı $0.245 \cdot (1, 1) + 0.665 \cdot (2, 0) = (1.575, 0.245)$ olur. Query'nin senden bir
        farkı var: raftan tek bir kitap seçmez, hepsinden biraz okur.

  - id: attend-one-query
    type: code
    uses: [softmax]
    prompt:
      en: |
        Do this in numpy, for one `query`. `keys` and `values` have a row for each token. Print the
        output vector, without rounding. The scores are the plain dot products.

        Two products help. `matrix @ vector` gives the dot product of each **row** with the vector.
        `vector @ matrix` multiplies each row by its own entry of the vector, and adds the rows up.

        Use your `softmax`. Keep the three names: the program is also run on arrays of other sizes.
      tr: |
        Aynı hesabı tek bir `query` için numpy'da yap. `keys` ve `values` içinde her token'a bir satır
        düşüyor. Çıktı vektörünü yuvarlamadan yazdır. Skorlar iç çarpımların kendisidir.

        İki çarpım işine yarayacak. `matris @ vektör`, her **satırın** vektörle iç çarpımını verir.
        `vektör @ matris` ise her satırı, vektörde ona denk gelen elemanla çarpıp satırları toplar.

        Kendi `softmax`'ını kullan. Üç adı değiştirme: program başka büyüklükte dizilerle de çalıştırılacak.
    starter:
      en: |
        import numpy as np

        query = np.array([2.0, 1.0])
        keys = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0]])
        values = np.array([[0.0, 0.0], [1.0, 1.0], [2.0, 0.0]])

        # Scores, then weights, then the mix. Print the mix.
      tr: |
        import numpy as np

        query = np.array([2.0, 1.0])
        keys = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0]])
        values = np.array([[0.0, 0.0], [1.0, 1.0], [2.0, 0.0]])

        # Önce skorlar, sonra ağırlıklar, en son harman. Harmanı yazdır.
    solution: |
      import numpy as np

      query = np.array([2.0, 1.0])
      keys = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0]])
      values = np.array([[0.0, 0.0], [1.0, 1.0], [2.0, 0.0]])

      scores = keys @ query
      weights = softmax(scores)
      print(weights @ values)
    expected: '[1.57521038 0.24472847]'
    vary:
      - query: rng.uniform(-1, 1, size=3).round(1)
        keys: rng.uniform(-1.5, 1.5, size=(5, 3)).round(1)
        values: rng.uniform(-1.5, 1.5, size=(5, 2)).round(1)
      - query: rng.normal(size=4) / 2
        keys: rng.normal(size=(4, 4))
        values: rng.normal(size=(4, 4))
    mistakes:
      - id: scores-as-weights
        replace: ["softmax(scores)", scores]
        say:
          en: You mix with the raw scores, which do not add up to 1. Turn them into weights first.
          tr: Ham skorlarla harmanlıyorsun; onların toplamı 1 etmez. Önce skorları ağırlığa çevir.
      - id: keys-mixed
        replace: ["weights @ values", "weights @ keys"]
        say:
          en: You mix the keys. A key only helps a token to be found; what it hands over is its value.
          tr: Key'leri harmanlıyorsun. Key yalnızca token'ın bulunmasına yarar; aktarılan şey value'dur.
      - id: best-value-only
        replace: ["weights @ values", "values[weights.argmax()]"]
        say:
          en: You take only the value of the best match. Every value takes part, each with its weight.
          tr: Yalnızca en iyi eşleşen token'ın value'sunu almışsın. Her value kendi ağırlığıyla harmana girer.
      - id: weights-returned
        replace: ["weights @ values", weights]
        say: &weights-returned
          en: "These are the weights. One step is left: use them to mix the values."
          tr: "Bunlar ağırlıklar. Bir adım daha var: onlarla value'ları harmanla."
    hints:
      - en: You need one score for each token. Which two arrays are compared?
        tr: Her token için bir skor gerekiyor. Hangi iki dizi karşılaştırılıyor?
      - en: "`keys @ query` gives all the scores. Pass them to `softmax`."
        tr: "`keys @ query` bütün skorları verir. Onları `softmax`'tan geçir."
      - en: The weights are a vector and the values a matrix, so the mix has the form `vector @ matrix`.
        tr: Ağırlıklar bir vektör, value'lar bir matris; demek ki harman `vektör @ matris` biçiminde.
    explanation:
      en: Compare, weigh, mix. The keys decide *how much* of each token is taken, and the values *what* is taken.
      tr: Karşılaştır, tart, harmanla. Her token'dan *ne kadar* alınacağını key'ler, *ne* alınacağını value'lar belirler.

  - text:
      en: |
        ## Every token at once

        *The* and *flew* have queries too. Stack all the queries as the rows of a matrix $Q$, the
        keys as the rows of $K$, and the values as the rows of $V$.

        We want the dot product of every row of $Q$ with every row of $K$. But `@` pairs rows with
        *columns*, so we first turn the keys into columns: `q @ k.T`. The result has **a row for
        each query and a column for each key**. With the queries $(1, 0)$, $(2, 1)$ and $(0, 3)$:

        | Query ↓, key → | The (0, 0) | bat (0, 1) | flew (1, 0) |
        |---|---|---|---|
        | The (1, 0) | 0 | 0 | 1 |
        | bat (2, 1) | 0 | 1 | 2 |
        | flew (0, 3) | 0 | 3 | 0 |

        The middle row is the one that you have just computed. Looking need not be mutual: *bat*
        gives *flew* a 2, and *flew* gives *bat* a 3.

        The softmax then works on each row separately, and `weights @ v` makes one mix for each row.
      tr: |
        ## Bütün token'lar aynı anda

        *Tam* ile *lira* token'larının da query'leri var. Bütün query'leri bir $Q$ matrisinin, key'leri
        $K$ matrisinin, value'ları da $V$ matrisinin satırlarına yazalım.

        İstediğimiz, $Q$ matrisinin her satırıyla $K$ matrisinin her satırının iç çarpımı. Ama `@`
        satırları *sütunlarla* eşler; o yüzden önce devriğini alıp key'leri sütuna çeviririz:
        `q @ k.T`. Sonuçta **her query'ye bir satır, her key'e bir sütun** düşer. Query'ler $(1, 0)$,
        $(2, 1)$ ve $(0, 3)$ ise:

        | Query ↓, key → | Tam (0, 0) | yüz (0, 1) | lira (1, 0) |
        |---|---|---|---|
        | Tam (1, 0) | 0 | 0 | 1 |
        | yüz (2, 1) | 0 | 1 | 2 |
        | lira (0, 3) | 0 | 3 | 0 |

        Ortadaki satır, az önce hesapladığın skorlar. İlgi karşılıklı olmak zorunda değil: *yüz*,
        *lira* için 2 veriyor; *lira* ise *yüz* için 3.

        Ardından softmax her satıra ayrı ayrı uygulanır, `weights @ v` de her satır için bir harman üretir.

  - id: score-table-by-hand
    type: matrix
    params:
      q: rng.integers([[1, 1], [0, -2]], [[4, 4], [2, 0]])
      k: rng.integers([[1, 0], [0, 1], [-3, 1]], [[3, 2], [3, 3], [0, 4]])
      scores: q @ k.T
      q0: q[0]
      q1: q[1]
      k0: k[0]
      k1: k[1]
      k2: k[2]
      q00: q[0, 0]
      q01: q[0, 1]
      k20: k[2, 0]
      k21: k[2, 1]
      corner: scores[0, 2]
    require:
      - q00 != q01
      - len(set(scores.flat)) == 6
    variants: 16
    example: {q: 'np.array([[1, 2], [0, -1]])', k: 'np.array([[1, 0], [1, 1], [-2, 3]])'}
    prompt:
      en: >-
        There need not be as many queries as keys. The queries are ${{q0}}$ and ${{q1}}$. The keys are ${{k0}}$,
        ${{k1}}$ and ${{k2}}$. Fill in `q @ k.T`.
      tr: >-
        Query ve key sayıları eşit olmak zorunda değil. Query'ler ${{q0}}$ ve ${{q1}}$; key'ler ${{k0}}$, ${{k1}}$ ve
        ${{k2}}$. `q @ k.T` matrisini doldur.
    answer: '{{scores}}'
    hints:
      - en: The first row holds the dot products of ${{q0}}$ with each of the three keys, in order.
        tr: İlk satırda, ${{q0}}$ vektörünün sırayla üç key'le iç çarpımları bulunur.
    explanation:
      en: >-
        The top right cell, for example, is ${{q00}} \cdot ({{k20}}) + {{q01}} \cdot {{k21}} = {{corner}}$. Scores can
        be negative; the softmax will still give those keys a small positive weight.
      tr: >-
        Örneğin sağ üst hücre ${{q00}} \cdot ({{k20}}) + {{q01}} \cdot {{k21}} = {{corner}}$ olur. Skor negatif
        çıkabilir; softmax o key'lere de küçük ama pozitif bir ağırlık verir.

  - id: what-a-change-reaches
    type: match
    prompt:
      en: You change one vector of one token, and compute everything again. Which weights can change?
      tr: Tek bir token'ın tek bir vektörünü değiştirip her şeyi yeniden hesaplıyorsun. Hangi ağırlıklar değişebilir?
    pairs:
      - - {id: query, text: {en: You change its query, tr: Query'sini değiştirirsen}}
        - {id: row, text: {en: Only those in its row, tr: Yalnızca onun satırındakiler}}
      - - {id: key, text: {en: You change its key, tr: Key'ini değiştirirsen}}
        - {id: all, text: {en: All of them, tr: Hepsi}}
      - - {id: value, text: {en: You change its value, tr: Value'sunu değiştirirsen}}
        - {id: none, text: {en: None of them, tr: Hiçbiri}}
    distractors:
      - {id: column, text: {en: Only those in its column, tr: Yalnızca onun sütunundakiler}}
    hints:
      - en: First ask which *scores* change. Then remember that each row of weights must still add up to 1.
        tr: Önce hangi *skorların* değiştiğini bul. Sonra her satırda ağırlıkların toplamının yine 1 olacağını hatırla.
    explanation:
      en: >-
        A query takes part in one row. A key changes one column of *scores*, but the weights of a row
        compete: when one grows, the others shrink. Values come in only after the weights are settled.
      tr: >-
        Query yalnızca bir satırda rol alır. Key, *skorların* tek bir sütununu değiştirir; ama bir
        satırdaki ağırlıklar yarışır: biri büyüyünce ötekiler küçülür. Value'lar ise ağırlıklar belli
        olduktan sonra devreye girer.

  - text:
      en: |
        ## Keeping the scores small

        Our keys have 2 entries; real ones often have 64 or more. A dot product adds up one term
        for each entry, so wider vectors give larger scores. Here is what random vectors give, with
        entries of typical size 1:

        | Width $d$ | 4 | 16 | 64 | 256 |
        |---|---|---|---|---|
        | Typical size of the dot product | 2 | 4 | 8 | 16 |

        The size grows like $\sqrt{d}$, and not like $d$, because positive and negative terms partly
        cancel. That is still enough to do harm. The scores $(8, 0, -8)$ give the weights
        $(1.000, 0.000, 0.000)$: one token takes everything, by pure chance. A small change to the
        scores then changes almost nothing, and small changes are how a model learns.

        So we divide the scores by $\sqrt{d}$, where $d$ is **the width of a key**. With $d = 64$,
        those scores become $(1, 0, -1)$ and the weights $(0.665, 0.245, 0.090)$. From now on,
        "score" means the scaled number. The formula is now complete; in it, $Q K^{T}$ is `q @ k.T`:

        $$
        \text{attention}(Q, K, V) = \text{softmax}\left(\frac{Q K^{T}}{\sqrt{d}}\right) V
        $$
      tr: |
        ## Skorları dizginlemek

        Bizim key'ler 2 elemanlı; gerçek modellerde bu sayı çoğu zaman 64 ya da daha fazladır. İç
        çarpımda her eleman için bir terim toplandığından, vektör genişledikçe skorlar da büyür.
        Elemanlarının tipik büyüklüğü 1 olan rastgele vektörlerde durum şöyle:

        | Genişlik $d$ | 4 | 16 | 64 | 256 |
        |---|---|---|---|---|
        | İç çarpımın tipik büyüklüğü | 2 | 4 | 8 | 16 |

        Artı ve eksi terimler birbirini kısmen götürdüğü için büyüme $d$ kadar değil, $\sqrt{d}$
        kadar. Ama bu da işi bozmaya yeter. $(8, 0, -8)$ skorlarından $(1.000, 0.000, 0.000)$
        ağırlıkları çıkar: bir token, sırf şans eseri her şeyi alır. Artık skorlardaki küçük bir
        değişiklik sonucu kıpırdatmaz; oysa model küçük değişikliklerle öğrenir.

        Bu yüzden skorları $\sqrt{d}$ ile böleriz; $d$, **bir key'in genişliğidir**. $d = 64$ ise aynı
        skorlar $(1, 0, -1)$, ağırlıklar da $(0.665, 0.245, 0.090)$ olur. Bundan sonra "skor" derken
        ölçeklenmiş sayıyı kastedeceğiz. Formül tamamlandı; içindeki $Q K^{T}$, `q @ k.T` demek:

        $$
        \text{attention}(Q, K, V) = \text{softmax}\left(\frac{Q K^{T}}{\sqrt{d}}\right) V
        $$

  - id: scale-and-shapes
    type: blank
    params:
      _sizes: rng.choice([4, 9, 16, 25, 36, 49, 64], 4, replace=False)
      n: _sizes[0]
      d: _sizes[1]
      m: _sizes[2]
      width: _sizes[3]
      root: math.isqrt(d)
    require:
      - d > 4 and root not in _sizes
    variants: 16
    example: {_sizes: '[4, 9, 25, 16]'}
    prompt:
      en: "`q` has shape ({{n}}, {{d}}), `k` has shape ({{m}}, {{d}}) and `v` has shape ({{m}}, {{width}})."
      tr: "`q` dizisinin şekli ({{n}}, {{d}}), `k` dizisininki ({{m}}, {{d}}), `v` dizisininki ({{m}}, {{width}})."
    text:
      en: The dot products are divided by ____. The weights have shape ____, and the output has shape ____.
      tr: İç çarpımları ____ sayısına böleriz. Ağırlıkların şekli ____, çıktının şekli ____ olur.
    answers: [{number: '{{root}}'}, {shape: ['{{n}}', '{{m}}']}, {shape: ['{{n}}', '{{width}}']}]
    hints:
      - en: How many entries does one key have? How many queries are there, and how many keys?
        tr: Bir key'in kaç elemanı var? Kaç query, kaç key var?
      - en: Each query gets back one mix of values, and a mix is as wide as a value.
        tr: Her query'ye value'ların bir harmanı döner; harman da bir value kadar geniştir.
    explanation:
      en: >-
        A key has {{d}} entries, and $\sqrt{ {{d}} } = {{root}}$. Each of {{n}} queries weighs {{m}} keys, and gets
        back a mix of width {{width}}. Queries and keys must be equally wide; values need not be.
      tr: >-
        Bir key {{d}} elemanlı ve $\sqrt{ {{d}} } = {{root}}$. {{n}} query'nin her biri {{m}} key'i tartar,
        karşılığında {{width}} elemanlı bir harman alır. Query ile key aynı genişlikte olmalıdır; value'nun genişliği
        serbesttir.

  - figure: attention
    data:
      caption:
        en: >-
          The whole formula, for four tokens with made-up Q, K and V. The weights are drawn as a *heat map*,
          in which a stronger colour means a larger weight. Pick the first cell of the last
          row: its score is $(0.4 \cdot 1.1 + 1.3 \cdot 0.2) / \sqrt{2} = 0.495$, and its weight 17.3%.
          Then make Q larger and smaller with the slider, and watch that row.
        tr: >-
          Formülün tamamı, dört token için; Q, K ve V uydurmadır. Ağırlıklar bir *ısı haritasıyla*
          gösteriliyor: renk ne kadar belirginse ağırlık o kadar büyük. Son satırın ilk hücresini seç: skoru
          $(0.4 \cdot 1.1 + 1.3 \cdot 0.2) / \sqrt{2} = 0.495$, ağırlığı %17.3. Sonra kaydırıcıyla Q'yu
          büyütüp küçült ve bu satırı izle.
      queries:
        - {en: The, tr: Küçük}
        - {en: cat, tr: kedi}
        - {en: drank, tr: sütü}
        - {en: milk, tr: içti}
      q: [[1, 0], [0.3, 1], [1.2, 0.4], [0.4, 1.3]]
      k: [[1.1, 0.2], [0.1, 1.2], [0.8, 0.5], [0.3, 1]]
      v: [[1, 0], [0, 1], [0.8, 0.2], [0.2, 0.8]]
      mask: none

  - id: query-shrinks-to-zero
    type: choice
    prompt:
      en: Suppose a query shrinks all the way to $(0, 0)$. What is the output of its row?
      tr: Bir query küçüle küçüle $(0, 0)$ olsun. Onun satırının çıktısı ne olur?
    options:
      - id: average
        text: {en: The average of the values, tr: Value'ların ortalaması}
        correct: true
      - id: zeros
        text: {en: A vector of nothing but zeros, tr: Yalnızca sıfırlardan oluşan bir vektör}
        feedback:
          en: The *scores* are all 0. But the weights come out of a softmax, so they still add up to 1.
          tr: Sıfır olan *skorlar*. Ağırlıklar ise softmax'tan çıkar; toplamları yine 1'dir.
      - id: own
        text: {en: The token's own value, tr: Token'ın kendi value'su}
        feedback:
          en: A token's own key gets no special treatment. Its score is 0, like all the others.
          tr: Token'ın kendi key'ine ayrıcalık tanınmaz. Onun skoru da ötekiler gibi 0'dır.
      - id: best
        text: {en: The value that has the longest key, tr: Key'i en uzun olan token'ın value'su}
        feedback:
          en: However long a key is, its dot product with $(0, 0)$ is 0. No key can stand out.
          tr: Key ne kadar uzun olursa olsun, $(0, 0)$ ile iç çarpımı 0'dır. Hiçbiri öne çıkamaz.
    hints:
      - en: Work out the four scores, then their softmax.
        tr: Önce dört skoru, sonra bunların softmax'ını hesapla.
    explanation:
      en: >-
        Four equal scores give four weights of 0.25. Small scores blur everything together and huge
        ones pick a single token, just as with the temperature. Dividing by $\sqrt{d}$ starts a model off in between.
      tr: >-
        Dört eşit skordan dört tane 0.25 çıkar. Tıpkı sıcaklıkta olduğu gibi, küçük skorlar her şeyi
        birbirine karıştırır, çok büyük skorlar tek bir token'ı seçer. $\sqrt{d}$ ile bölünce model işe ikisinin arasından başlar.

  - text:
      en: |
        ## A stack of tables

        Soon you will run several attentions side by side, so let's write the function for that
        from the start. An array of shape `(2, 3, 4)` is a **stack** of 2 matrices, each `(3, 4)`.
        `@` multiplies two stacks matrix by matrix, the first with the first and the second with the
        second: `(2, 3, 4) @ (2, 4, 5)` gives `(2, 3, 5)`. Your `softmax` works on the last axis anyway.

        The trap is `.T`, which reverses *all* the axes. To transpose each matrix and leave the
        stack alone, swap just the last two:

        ```python
        >>> k = np.ones((2, 3, 4))   # an array of that shape, full of ones
        >>> k.T.shape
        (4, 3, 2)
        >>> k.swapaxes(-1, -2).shape
        (2, 4, 3)
        ```

        Negative numbers count the axes from the end, so the same line works on a plain matrix. For
        the same reason, `k.shape[-1]` is always the width. `np.sqrt` takes its square root.
      tr: |
        ## Üst üste tablolar

        Yakında birkaç attention'ı yan yana çalıştıracaksın; fonksiyonu baştan buna göre yazalım.
        `(2, 3, 4)` şeklinde bir dizi, her biri `(3, 4)` olan 2 matrislik bir **destedir**. `@`, iki
        destenin matrislerini karşılıklı çarpar; birinciyi birinciyle, ikinciyi ikinciyle:
        `(2, 3, 4) @ (2, 4, 5)` çarpımından `(2, 3, 5)` çıkar. Senin `softmax`'ın da zaten son eksende çalışıyor.

        Tuzak `.T`'de: o, eksenlerin *hepsini* ters çevirir. Desteyi bozmadan her matrisin devriğini
        almak için yalnızca son iki eksenin yerini değiştir:

        ```python
        >>> k = np.ones((2, 3, 4))   # şekli (2, 3, 4) olan, 1'lerle dolu bir dizi
        >>> k.T.shape
        (4, 3, 2)
        >>> k.swapaxes(-1, -2).shape
        (2, 4, 3)
        ```

        Negatif sayılar eksenleri sondan sayar; bu yüzden aynı satır tek bir matriste de çalışır.
        `k.shape[-1]` de aynı nedenle her zaman genişliği verir. Karekök için `np.sqrt` var.

  - id: attention-function
    type: code
    provides: [attention_scores, attention]
    uses: [softmax]
    prompt:
      en: |
        Write the two functions at the heart of your transformer.

        - `attention_scores(q, k)` returns the dot product of every query with every key, divided
          by $\sqrt{d}$. No softmax yet.
        - `attention(q, k, v)` returns the output: for each query, its mix of the values. Use your `softmax`.

        | `q` | `k` | `v` | Scores | Output |
        |---|---|---|---|---|
        | `(n, d)` | `(m, d)` | `(m, d_v)` | `(n, m)` | `(n, d_v)` |

        Both must also work on stacks. Then all five shapes have one more axis in front, of the same
        size. Return numpy arrays, do not round, and leave the arguments unchanged.
      tr: |
        Transformer'ının kalbindeki iki fonksiyonu yaz.

        - `attention_scores(q, k)`, her query'nin her key'le iç çarpımını $\sqrt{d}$ ile bölüp
          döndürsün. Burada softmax yok.
        - `attention(q, k, v)` çıktıyı, yani her query için value'ların harmanını döndürsün. Kendi
          `softmax`'ını kullan.

        | `q` | `k` | `v` | Skorlar | Çıktı |
        |---|---|---|---|---|
        | `(n, d)` | `(m, d)` | `(m, d_v)` | `(n, m)` | `(n, d_v)` |

        İki fonksiyon da destelerle çalışabilmeli. O durumda beş şeklin de başına aynı uzunlukta bir eksen
        eklenir. numpy dizisi döndür, yuvarlama yapma, argümanları değiştirme.
    starter:
      en: |
        import numpy as np

        def attention_scores(q, k):
            # A row for each query and a column for each key, scaled.
            ...

        def attention(q, k, v):
            # Scores, weights, mix.
            ...
      tr: |
        import numpy as np

        def attention_scores(q, k):
            # Her query'ye bir satır, her key'e bir sütun;
            # ölçeklenmiş olarak.
            ...

        def attention(q, k, v):
            # Skorlar, ağırlıklar, harman.
            ...
    solution: |
      import numpy as np

      def attention_scores(q, k):
          return q @ k.swapaxes(-1, -2) / np.sqrt(k.shape[-1])

      def attention(q, k, v):
          weights = softmax(attention_scores(q, k))
          return weights @ v
    tests:
      - name: {en: Scores of two queries and three keys, tr: İki query ile üç key'in skorları}
        setup: |
          q = np.array([[1.0, 1.0, 0.0, 0.0], [0.0, 2.0, 1.0, -1.0]])
          k = np.array([[1.0, 1.0, 0.0, 1.0], [0.0, 0.0, 1.0, 2.0], [2.0, -1.0, 1.0, 0.0]])
        call: attention_scores(q, k)
        unchanged: [q, k]
      - name: {en: The output for the figure's four tokens, tr: Görseldeki dört token'ın çıktısı}
        setup: |
          q = np.array([[1, 0], [0.3, 1], [1.2, 0.4], [0.4, 1.3]])
          k = np.array([[1.1, 0.2], [0.1, 1.2], [0.8, 0.5], [0.3, 1]])
          v = np.array([[1, 0], [0, 1], [0.8, 0.2], [0.2, 0.8]])
        call: attention(q, k, v)
        unchanged: [q, k, v]
      - name: {en: The output for a stack of two, tr: İki matrislik destenin çıktısı}
        setup: q, k, v = (rng.uniform(-1.5, 1.5, size=(2, *s)).round(1) for s in [(3, 5), (4, 5), (4, 6)])
        call: attention(q, k, v)
        unchanged: [q, k, v]
      - name: {en: Both functions on other stacks, tr: Başka destelerle iki fonksiyon}
        hidden: true
        setup: q, k, v = (rng.normal(size=(3, *s)) for s in [(5, 6), (7, 6), (7, 2)])
        call: (attention_scores(q, k), attention(q, k, v))
      - name: {en: "Square matrices, and a single query", tr: Kare matrisler ve tek bir query}
        hidden: true
        setup: |
          q, k, v = rng.normal(size=(3, 3, 3))
          one = rng.normal(size=(1, 1, 3))
        call: (attention(q, k, v), attention_scores(one, k[None]), attention(one, k[None], v[None]))
      - name: {en: Whole numbers, tr: Tam sayılar}
        setup: |
          q, k = np.array([[1, 0], [-1, 2]]), np.array([[2, 1], [0, -1], [1, 1]])
          v = np.array([[1, 0, 4], [0, 3, -1], [2, 2, 0]])
        call: (attention_scores(q, k), attention(q, k, v))
        unchanged: [q, k, v]
        compare: {types: strict}
      - name: {en: "Large scores, and a single key", tr: Büyük skorlar ve tek bir key}
        hidden: true
        setup: |
          q, k, v = rng.normal(size=(3, 4, 2))
          q[:, 0] = k[:, 0] = 40
        call: (attention(q, k, v), attention(q, k[:1], v[:1]))
        unchanged: [q, k, v]
    mistakes:
      - id: missing-scale
        replace: [" / np.sqrt(k.shape[-1])", ""]
        say:
          en: Your scores are plain dot products. Divide them by $\sqrt{d}$ in `attention_scores`.
          tr: İç çarpımları ölçeklememişsin. Onları `attention_scores` içinde $\sqrt{d}$ ile böl.
      - id: missing-sqrt
        replace: ["np.sqrt(k.shape[-1])", "k.shape[-1]"]
        say:
          en: You divide by the width itself. Dot products grow only like its square root.
          tr: Genişliğin kendisine bölüyorsun. Oysa iç çarpımlar yalnızca onun karekökü kadar büyür.
      - id: scale-by-length
        replace: ["k.shape[-1]", "k.shape[-2]"]
        say:
          en: You scale by the number of keys. The $d$ in $\sqrt{d}$ is the number of entries in one key.
          tr: Key sayısıyla ölçekliyorsun. $\sqrt{d}$ içindeki $d$, tek bir key'in eleman sayısıdır.
      - id: batch-transpose
        replace: ["k.swapaxes(-1, -2)", "k.T"]
        say:
          en: Single matrices work, but on a stack `.T` reverses all three axes. Swap only the last two.
          tr: Tek matriste sonuç doğru, ama destede `.T` üç ekseni birden ters çevirir. Yalnızca son ikisinin yerini değiştir.
      - id: weights-returned
        replace: ["return weights @ v", "return weights"]
        say: *weights-returned
    hints:
      - en: Get `attention_scores` right first. Then `attention` can call it.
        tr: Önce `attention_scores` doğru çalışsın. Sonra `attention` onu çağırabilir.
      - en: For one matrix the dot products are `q @ k.T`. What takes the place of `.T` on a stack?
        tr: Tek matriste iç çarpımlar `q @ k.T` ile bulunur. Destede `.T` yerine ne kullanmalısın?
      - en: Divide `q @ k.swapaxes(-1, -2)` by the root of `k.shape[-1]`. The output is `softmax(...) @ v`.
        tr: "`q @ k.swapaxes(-1, -2)` sonucunu `k.shape[-1]` değerinin kareköküne böl. Çıktı `softmax(...) @ v` olur."
    explanation:
      en: >-
        Nothing in these lines depends on the number of tokens, so they serve a text of any length.
        There is a price: $n$ tokens that look at each other need $n^2$ scores, so twice the text means four times as many.
      tr: >-
        Bu satırların hiçbiri token sayısına bağlı değil; her uzunlukta metinle çalışırlar. Bunun bir
        bedeli var: birbirine bakan $n$ token için $n^2$ skor gerekir. Metin iki katına çıkınca skor sayısı dört katına çıkar.

  - text:
      en: |
        ## Where Q, K and V come from

        So far we made the three vectors up. A model makes them from the token's own row, by
        multiplying it with three matrices, $W_Q$, $W_K$ and $W_V$. Such a product is called a
        **projection**. For the row $(1, 2, 0)$ and a small $W_Q$:

        $$
        \begin{pmatrix} 1 & 2 & 0 \end{pmatrix}
        \begin{pmatrix} 0 & 1 \\ 1 & 0 \\ 3 & 2 \end{pmatrix}
        = \begin{pmatrix} 2 & 1 \end{pmatrix}
        $$

        These three matrices are what attention **learns** in training. They are the same for every
        token and every sentence, while the attention weights are computed afresh each time.

        Why not just compare the rows themselves? Then tokens would favour those that resemble
        them. But *bat* needs a verb, not another bat. Separate projections let a token look for
        one thing and offer another.

        When queries, keys and values all come from the same rows, we speak of **self-attention**.
      tr: |
        ## Q, K ve V nereden geliyor?

        Şimdiye kadar üç vektörü de biz uydurduk. Model ise bunları, token'ın kendi satırını üç
        matrisle çarparak üretir: $W_Q$, $W_K$ ve $W_V$. Böyle bir çarpıma **projeksiyon** denir.
        $(1, 2, 0)$ satırı ve küçük bir $W_Q$ için:

        $$
        \begin{pmatrix} 1 & 2 & 0 \end{pmatrix}
        \begin{pmatrix} 0 & 1 \\ 1 & 0 \\ 3 & 2 \end{pmatrix}
        = \begin{pmatrix} 2 & 1 \end{pmatrix}
        $$

        Attention'ın eğitimde **öğrendiği** şey bu üç matristir. Matrisler her token ve her cümle için
        aynıdır; attention ağırlıkları ise her seferinde yeniden hesaplanır.

        Satırları doğrudan karşılaştırsak olmaz mıydı? O zaman her token kendine benzeyenlere
        yönelirdi. Oysa *yüz* başka bir yüz değil, *lira* gibi bir ipucu arıyor. Projeksiyonlar ayrı
        olunca token'ın aradığı başka, sunduğu başka olabilir.

        Query, key ve value'ların hepsi aynı satırlardan geliyorsa buna **self-attention** denir.

  - id: projected-self-attention
    type: code
    uses: [attention]
    prompt:
      en: |
        Write `self_attention(x, w_q, w_k, w_v)` with your `attention`. `x` is a matrix with a row for
        each token. Project it as `x @ w` to get the queries, keys and values, and return the output
        of attention. Do not round, and leave the arguments unchanged.
      tr: |
        Kendi `attention` fonksiyonunu kullanarak `self_attention(x, w_q, w_k, w_v)` fonksiyonunu yaz.
        `x`, her token'a bir satır düşen bir matris. Query, key ve value'ları `x @ w` biçimindeki
        projeksiyonlarla üret ve attention'ın çıktısını döndür. Yuvarlama yapma, argümanları değiştirme.
    starter:
      en: |
        import numpy as np

        def self_attention(x, w_q, w_k, w_v):
            # Three projections of the same rows, then attention.
            ...
      tr: |
        import numpy as np

        def self_attention(x, w_q, w_k, w_v):
            # Aynı satırların üç projeksiyonu, ardından attention.
            ...
    solution: |
      import numpy as np

      def self_attention(x, w_q, w_k, w_v):
          q, k, v = x @ w_q, x @ w_k, x @ w_v
          return attention(q, k, v)
    tests:
      - name: {en: Three tokens of width 4, tr: Genişliği 4 olan üç token}
        setup: |
          x = rng.uniform(-1.5, 1.5, size=(3, 4)).round(1)
          w_q, w_k, w_v = (rng.uniform(-1, 1, size=(4, d)).round(1) for d in (2, 2, 5))
        call: &self self_attention(x, w_q, w_k, w_v)
        unchanged: [x, w_q, w_k, w_v]
      - name: {en: A longer sentence, tr: Daha uzun bir cümle}
        hidden: true
        setup: |
          x = rng.normal(size=(7, 6))
          w_q, w_k, w_v = (rng.normal(size=(6, d)) / np.sqrt(6) for d in (3, 3, 4))
        call: *self
      - name: {en: Every matrix square, tr: Bütün matrisler kare}
        hidden: true
        setup: |
          x = rng.normal(size=(5, 5))
          w_q, w_k, w_v = rng.normal(size=(3, 5, 5)) / np.sqrt(5)
        call: *self
      - name: {en: "Whole numbers, and a single token", tr: Tam sayılar ve tek token}
        setup: |
          x = np.array([[1, 0, 2], [0, -1, 1]])
          w_q, w_k, w_v = rng.integers(-1, 2, size=(3, 3, 2))
        call: (self_attention(x, w_q, w_k, w_v), self_attention(x[:1], w_q, w_k, w_v))
        unchanged: [x, w_q, w_k, w_v]
    mistakes:
      - id: values-not-projected
        replace: ["x @ w_v", x]
        say:
          en: You mix the rows of `x` as they are. The values need their own projection too.
          tr: "`x`'in satırlarını olduğu gibi harmanlıyorsun. Value'ların da kendi projeksiyonu var."
      - id: one-matrix-for-both
        replace: ["x @ w_k", "x @ w_q"]
        say:
          en: Your keys equal your queries, so a token can only look for what it offers itself. Use `w_k`.
          tr: Key'leri query'lerle aynı matristen üretmişsin; böyle olunca token yalnızca kendi sunduğunu arayabilir. `w_k` matrisini kullan.
      - id: scaled-twice
        replace: ["attention(q, k, v)", "attention(q / np.sqrt(k.shape[-1]), k, v)"]
        say:
          en: The scores are scaled twice. Your `attention` already divides by $\sqrt{d}$.
          tr: Skorlar iki kez ölçekleniyor. `attention` fonksiyonun zaten $\sqrt{d}$ ile bölüyor.
    hints:
      - en: Which three arrays does `attention` take? Each is made from `x` and one of the matrices.
        tr: "`attention` hangi üç diziyi alıyor? Her biri `x` ile matrislerden birinden üretilir."
      - en: "`x @ w_q` makes all the queries at once. Do the same for the other two, and call `attention`."
        tr: "`x @ w_q` bütün query'leri bir kerede üretir. Öteki ikisini de böyle üretip `attention`'ı çağır."
    explanation:
      en: >-
        One row goes in for each token, and one row comes out. But now each row has heard from the
        whole sentence: fixed embeddings have become contextual ones.
      tr: >-
        Her token için bir satır giriyor, bir satır çıkıyor. Ama çıkan satır artık bütün cümleden
        haberdar: sabit embedding'ler bağlamsal embedding'lere dönüştü.

  - text:
      en: |
        ## What a heat map does not say

        It is tempting to read the weights as the model's reasons: "it looked at *flew*, so that is
        why it chose the animal". Be careful. A weight is only one half of a product, and the heat
        map does not show the other half, the value. A real model also has many attentions, one after another,
        so a later row is already a mix of many tokens, whatever its label says.
      tr: |
        ## Isı haritasının söylemedikleri

        Ağırlıkları modelin gerekçesi gibi okumak insana cazip gelir: "*lira* sözcüğüne bakmış, demek ki
        sayı anlamını o yüzden seçmiş." Acele etme. Ağırlık, çarpanlardan yalnızca biridir; öteki
        çarpan olan value ısı haritasında görünmez. Üstelik gerçek bir modelde art arda birçok attention çalışır;
        sonraki adımlarda bir satır, etiketinde ne yazarsa yazsın, çoktan birçok token'ın harmanıdır.

  - id: weights-are-not-reasons
    type: choice
    prompt:
      en: A query gives token A the weight 0.9 and token B the weight 0.1. What can you be sure of?
      tr: Bir query, A token'ına 0.9, B token'ına 0.1 ağırlık veriyor. Hangisinden emin olabilirsin?
    options:
      - id: score
        text: {en: The key of A got the higher score, tr: A'nın key'i daha yüksek skor almıştır}
        correct: true
      - id: contribution
        text: {en: A adds more to the output than B does, tr: Çıktıya A'nın katkısı B'ninkinden büyüktür}
        feedback:
          en: Try the value $(0, 0)$ for A and $(5, 5)$ for B. Where does the output come from?
          tr: A'nın value'su $(0, 0)$, B'ninki $(5, 5)$ olsun. Çıktı hangisinden geliyor?
      - id: cause
        text: {en: A is the reason for the model's answer, tr: Modelin verdiği yanıtın nedeni A'dır}
        feedback:
          en: Many steps lie between these weights and the answer, and they may ignore this mix altogether.
          tr: Bu ağırlıklarla yanıt arasında daha birçok adım var; o adımlar bu harmanı hiç kullanmayabilir.
      - id: similar
        text: {en: A is closer in meaning to the looking token, tr: "A, bakan token'a anlamca daha yakındır"}
        feedback:
          en: Queries and keys are different projections. A token may well look for something unlike itself.
          tr: Query ile key ayrı projeksiyonlardır. Bir token pekâlâ kendine hiç benzemeyen bir şey arayabilir.
    hints:
      - en: What goes into the computing of a weight, and what does not?
        tr: Bir ağırlığın hesabına neler girer, neler girmez?
    explanation:
      en: >-
        The softmax keeps the order of the scores, and that is all we know. With the values $(0, 0)$
        and $(5, 5)$, the output $(0.5, 0.5)$ comes entirely from B. Weights are a clue, not an explanation.
      tr: >-
        Softmax skorların sırasını korur; bildiğimiz bundan ibaret. Value'lar $(0, 0)$ ve $(5, 5)$ ise
        $(0.5, 0.5)$ çıktısının tamamı B'den gelir. Ağırlıklar ipucudur, açıklama değil.

  - text:
      en: |
        ## Check yourself

        Without looking back, can you:

        - say what a query, a key and a value are each for?
        - give the shapes of the weights and the output for 5 queries, 8 keys and values of width 3?
        - explain what would happen to the weights of a wide model without $\sqrt{d}$?
        - say which numbers are learned, and which are computed for each sentence?
        - give an example in which the largest weight adds nothing to the output?

        So far every token sees every other. For a model that must guess the next token, that is
        too much, and the next lesson puts it right.

        ## Further reading

        - PyTorch's [scaled_dot_product_attention](https://docs.pytorch.org/docs/2.15/generated/torch.nn.functional.scaled_dot_product_attention.html)
          is your `attention` as a library function. Find the $\sqrt{d}$ in the code on that page.
        - How much the weights reveal is a matter of debate. Wiegreffe and Pinter's
          [Attention is not not Explanation](https://www.aclweb.org/anthology/D19-1002/) answers the
          sceptics, and proposes tests for when the weights can be trusted.
      tr: |
        ## Kendini yokla

        Geri dönüp bakmadan yanıtlayabilir misin?

        - Query, key ve value ne işe yarar?
        - 5 query ve 8 key varsa, value'ların genişliği de 3 ise ağırlıkların ve çıktının şekli ne olur?
        - $\sqrt{d}$ olmasaydı geniş bir modelde ağırlıklara ne olurdu?
        - Hangi sayılar öğrenilir, hangileri her cümle için yeniden hesaplanır?
        - En büyük ağırlığın çıktıya hiçbir şey katmadığı bir örnek verebilir misin?

        Şimdilik her token bütün token'ları görüyor. Sıradaki token'ı tahmin edecek bir model için bu
        kadarı fazla; sonraki derste bunun çaresine bakacağız.

        ## Meraklısına

        - PyTorch'taki [scaled_dot_product_attention](https://docs.pytorch.org/docs/2.15/generated/torch.nn.functional.scaled_dot_product_attention.html)
          (İngilizce), yazdığın `attention`'ın kütüphanedeki karşılığıdır. Sayfadaki kodda $\sqrt{d}$ nerede, bul bakalım.
        - Ağırlıkların ne kadar bilgi verdiği tartışmalı bir konu. Wiegreffe ile Pinter'ın
          [Attention is not not Explanation](https://www.aclweb.org/anthology/D19-1002/) (İngilizce) makalesi
          kuşkuculara yanıt veriyor ve ağırlıklara ne zaman güvenilebileceğini sınayan testler öneriyor.
