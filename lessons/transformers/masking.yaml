format: 1
id: masking
language: en
title: {en: "Masks: who may look at whom", tr: "Maskeler: kim kime bakabilir?"}
summary:
  en: Hide the future and the padding from attention, so that a model learns to predict and not to copy.
  tr: Geleceği ve padding'i attention'dan gizle ki model kopya çekmeyi değil, tahmin etmeyi öğrensin.
steps:
  - text:
      en: |
        You train a model to guess the next token, and soon it is right almost every time. Then
        you ask it to write something new, and get nonsense. **How can a model pass every exercise
        and still be unable to write?**

        ## One sentence, many exercises

        Look at how it was trained. The sentence *The cat drank milk* holds three exercises:

        | Row | Should go by | Must predict |
        |---|---|---|
        | The | The | cat |
        | cat | The cat | drank |
        | drank | The cat drank | milk |

        Attention gives one output row for each token, so we feed in the sentence once, and every
        row makes its guess at the same time.

        The input is always the real text, as if a teacher corrected each guess before the next
        one. This is called **teacher forcing**. It makes training fast: no row has to wait for the
        guess of the row before it.
      tr: |
        Bir modeli sıradaki token'ı tahmin etsin diye eğitiyorsun; çok geçmeden neredeyse hiç
        yanılmaz oluyor. Sonra yeni bir şey yazmasını istiyorsun, saçmalıyor. **Bütün alıştırmaları
        doğru yapan bir model nasıl olur da iki sözcüğü yan yana getiremez?**

        ## Bir cümle, birçok alıştırma

        Nasıl eğitildiğine bakalım. *Küçük kedi sütü içti* cümlesinden üç alıştırma çıkar:

        | Satır | Dayanacağı metin | Tahmin edeceği token |
        |---|---|---|
        | Küçük | Küçük | kedi |
        | kedi | Küçük kedi | sütü |
        | sütü | Küçük kedi sütü | içti |

        Attention her token için bir çıktı satırı üretir. Bu yüzden cümleyi modele bir kez veririz,
        bütün satırlar tahminini aynı anda yapar.

        Girdi her zaman gerçek metindir; sanki bir öğretmen her tahmini, sıradakine geçmeden
        düzeltiyordur. Buna **teacher forcing** denir. Eğitimi hızlandıran da budur: hiçbir satır,
        bir öncekinin tahminini beklemez.

  - id: teacher-forcing-input
    type: choice
    prompt:
      en: >-
        In training on *The cat drank milk*, the first row wrongly guesses *dog*. Which text should
        the second row base its own guess on?
      tr: >-
        Model *Küçük kedi sütü içti* cümlesiyle eğitilirken ilk satır yanılıp *köpek* diyor. İkinci
        satır kendi tahminini hangi metne dayandırmalı?
    options:
      - id: real
        text: {en: The cat, tr: Küçük kedi}
        correct: true
      - id: guessed
        text: {en: The dog, tr: Küçük köpek}
        feedback:
          en: That happens when the model writes on its own. In training, guesses are marked, but never fed back in.
          tr: Model kendi başına yazarken böyle olur. Eğitimde tahminler puanlanır, ama modele geri verilmez.
      - id: answer
        text: {en: The cat drank, tr: Küçük kedi sütü}
        feedback:
          en: This includes *drank*, the very token that the second row has to guess.
          tr: Bu metinde *sütü* de var; oysa ikinci satırın tahmin edeceği token tam da o.
      - id: before
        text: {en: The, tr: Küçük}
        feedback:
          en: A row predicts the token *after* its own, so it may use its own token too.
          tr: Bir satır kendinden *sonraki* token'ı tahmin eder; kendi token'ını kullanabilir.
    hints:
      - en: The rows run at the same time. Does the second one even know what the first has guessed?
        tr: Satırlar aynı anda çalışıyor. İkinci satırın, ilkinin tahmininden haberi olabilir mi?
    explanation:
      en: Each row works from the real text, up to and including its own token. One bad guess does not spoil the other exercises.
      tr: Her satır, kendi token'ı dâhil oraya kadarki gerçek metne dayanır. Tek bir yanlış tahmin öteki alıştırmaları bozmaz.

  - text:
      en: |
        ## Hiding the future

        Now you can see what went wrong. The row of *cat* must predict *drank*, and your
        `attention` lets it look at every token, *drank* included. The model learns to copy from
        the next row. When it writes on its own, there is no next row to copy from.

        We need a table that says who may look at whom, a **mask**. Like the scores, it has a row
        for each query and a column for each key. We call it `allowed`, and **`True` means "may
        look"**. In the **causal mask**, a token may look at itself and at everything before it:

        | Query ↓, key → | The | cat | drank |
        |---|---|---|---|
        | The | `True` | `False` | `False` |
        | cat | `True` | `True` | `False` |
        | drank | `True` | `True` | `True` |

        The `True` cells form a triangle, and its slanted edge, where each token meets itself, is
        the **diagonal**. numpy has a function for such triangles: `np.tril(a)`, "triangle, lower",
        keeps the diagonal of `a` and what lies under it, and clears the rest. An array of `True` and
        `False` is called **boolean**, and `dtype=bool` asks `np.ones` for one.

        ```python
        >>> print(np.tril(np.array([[1, 2], [3, 4]])))
        [[1 0]
         [3 4]]
        >>> print(np.ones((2, 3), dtype=bool))
        [[ True  True  True]
         [ True  True  True]]
        ```
      tr: |
        ## Geleceği gizlemek

        Neyin ters gittiği artık belli. *kedi* satırı *sütü* token'ını tahmin edecek, ama yazdığın
        `attention` onun her token'a, bu arada *sütü* token'ına da bakmasına izin veriyor. Model bir
        sonraki satırdan kopya çekmeyi öğreniyor. Kendi başına yazarken ise ortada öyle bir satır yok.

        Kimin kime bakabileceğini söyleyen bir tablo, yani bir **maske** gerek. Skorlarda olduğu gibi
        her query'ye bir satır, her key'e bir sütun düşer. Adına `allowed` (izinli) diyeceğiz;
        **`True`, "bakabilir" demek**. **Nedensel maskede** (causal mask) bir token kendine ve
        kendinden öncekilere bakabilir:

        | Query ↓, key → | Küçük | kedi | sütü |
        |---|---|---|---|
        | Küçük | `True` | `False` | `False` |
        | kedi | `True` | `True` | `False` |
        | sütü | `True` | `True` | `True` |

        `True` hücreleri bir üçgen oluşturuyor. Her token'ın kendisiyle buluştuğu eğik kenara
        **köşegen** denir. numpy'da böyle üçgenler için bir fonksiyon var: `np.tril(a)` (*triangle,
        lower*: alt üçgen), `a`'nın köşegenini ve altını korur, gerisini siler. `True` ve `False`
        değerlerinden oluşan diziye **mantıksal** (boolean) dizi denir; `np.ones`'a `dtype=bool` verirsen
        böyle bir dizi üretir.

        ```python
        >>> print(np.tril(np.array([[1, 2], [3, 4]])))
        [[1 0]
         [3 4]]
        >>> print(np.ones((2, 3), dtype=bool))
        [[ True  True  True]
         [ True  True  True]]
        ```

  - id: causal-mask
    type: code
    provides: [causal_mask]
    prompt:
      en: >-
        Write `causal_mask(n)` for `n` tokens, where `n` is at least 1. It returns a numpy array of
        booleans, of shape `(n, n)`. The cell in row `i` and column `j` is `True` if token `i` may
        look at token `j`: at itself, or at an earlier token.
      tr: >-
        `n` token için `causal_mask(n)` fonksiyonunu yaz; `n` en az 1'dir. Fonksiyon, `True` ve `False`
        değerlerinden oluşan `(n, n)` şeklinde bir numpy dizisi döndürsün. `i` numaralı token, `j`
        numaralı token'a bakabiliyorsa (yani o kendisiyse ya da daha önce geliyorsa) `i` satırının
        `j` sütunu `True` olsun.
    starter:
      en: |
        import numpy as np

        def causal_mask(n):
            # True where the row's token may look at the column's token.
            ...
      tr: |
        import numpy as np

        def causal_mask(n):
            # Satırdaki token sütundaki token'a bakabiliyorsa True.
            ...
    solution: |
      import numpy as np

      def causal_mask(n):
          return np.tril(np.ones((n, n), dtype=bool))
    tests:
      - name: {en: Three tokens, tr: Üç token}
        call: causal_mask(3)
      - name: {en: The result is a numpy array, tr: Sonuç bir numpy dizisi}
        call: isinstance(causal_mask(2), np.ndarray)
      - name: {en: "One token, and many", tr: Tek token ve çok token}
        hidden: true
        points: 2
        setup: n = int(rng.integers(4, 13))
        call: (causal_mask(1), causal_mask(n))
    mistakes:
      - id: mask-flipped
        replace: [np.tril, np.triu]
        say:
          en: Your tokens see the future and not the past. The first row should have a single `True`.
          tr: Senin maskende token'lar geçmişi değil, geleceği görüyor. İlk satırda tek bir `True` olmalı.
      - id: mask-hides-diagonal
        replace: ["dtype=bool))", "dtype=bool), k=-1)"]
        say:
          en: Your diagonal is `False`, so the first token has nothing to look at. Each token may see itself.
          tr: Köşegeni de gizlemişsin; ilk token'ın bakacağı hiçbir şey kalmıyor. Her token kendini görebilmeli.
      - id: mask-shows-next
        replace: ["dtype=bool))", "dtype=bool), k=1)"]
        say:
          en: Each token can see the next one, which is just the answer that it has to guess.
          tr: Her token bir sonrakini, yani tam da tahmin edeceği yanıtı görebiliyor.
      - id: mask-of-numbers
        replace: [", dtype=bool", ""]
        say:
          en: The triangle is right, but it holds 1 and 0. Make it of `True` and `False`, with `dtype=bool`.
          tr: Üçgen doğru, ama içinde 1 ve 0 var. `dtype=bool` ile onu `True` ve `False` değerlerinden kur.
    hints:
      - en: Start from a table in which everything is allowed, and clear the part that is not.
        tr: Her şeye izin veren bir tabloyla başla, sonra yasak olan bölümü sil.
      - en: Make an `(n, n)` array of `True` with `np.ones`, and pass it to `np.tril`.
        tr: "`np.ones` ile `True` dolu `(n, n)` bir dizi kur ve onu `np.tril`'e ver."
    explanation:
      en: The mask depends only on the length. It is the same for every sentence, and nothing in it is learned.
      tr: Maske yalnızca uzunluğa bağlıdır. Her cümlede aynıdır ve içinde öğrenilen hiçbir şey yoktur.

  - text:
      en: |
        ## How to hide a score

        A hidden token must get the weight 0, and must leave no trace in the other weights. Say
        the row of *cat* has the scores $(0, 1, 2)$, and the last is hidden. Here are three ideas:

        | Idea | Into the softmax | Weights |
        |---|---|---|
        | Set the score to 0 | (0, 1, 0) | (0.212, 0.576, **0.212**) |
        | Set the weight to 0 afterwards | (0, 1, 2) | (0.090, 0.245, **0**) |
        | Set the score to −∞ | (0, 1, −∞) | (0.269, 0.731, **0**) |

        The first fails at once: $e^{0} = 1$, so 0 is a perfectly ordinary score. The second does
        give a 0, but the row now adds up to 0.335.

        The third works. $e^{-\infty} = 0$, so the hidden token drops out of the total, and the
        others get just what they would get if the sentence ended at *cat*.

        In numpy, minus infinity is `-np.inf`. To put it in the right cells, use
        `np.where(condition, a, b)`, which takes `a` where the condition is true and `b` elsewhere:

        ```python
        >>> print(np.where([True, False, True], [5, 6, 7], 0))
        [5 0 7]
        ```
      tr: |
        ## Bir skor nasıl gizlenir?

        Gizlenen token'ın ağırlığı 0 olmalı, öteki ağırlıklarda da izi kalmamalı. *kedi* satırının
        skorları $(0, 1, 2)$ olsun; sonuncuyu gizleyeceğiz. Akla üç yol geliyor:

        | Yol | Softmax'a giren | Ağırlıklar |
        |---|---|---|
        | Skoru 0 yapmak | (0, 1, 0) | (0.212, 0.576, **0.212**) |
        | Ağırlığı sonradan 0 yapmak | (0, 1, 2) | (0.090, 0.245, **0**) |
        | Skoru −∞ yapmak | (0, 1, −∞) | (0.269, 0.731, **0**) |

        İlki hemen elenir: $e^{0} = 1$ olduğundan 0 da sıradan bir skordur. İkincisi 0 veriyor, ama
        satırın toplamı 0.335'e düşüyor.

        Üçüncüsü işe yarar. $e^{-\infty} = 0$ olduğu için gizli token toplamdan düşer; ötekiler de
        cümle *kedi* ile bitseydi ne alacaklarsa onu alır.

        numpy'da eksi sonsuz `-np.inf` diye yazılır. Onu doğru hücrelere koymak için
        `np.where(koşul, a, b)` kullanılır; koşulun doğru olduğu yerde `a`'yı, olmadığı yerde `b`'yi alır:

        ```python
        >>> print(np.where([True, False, True], [5, 6, 7], 0))
        [5 0 7]
        ```

  - id: late-mask-leaks
    type: choice
    prompt:
      en: >-
        Someone takes the softmax of $(0, 1, 2)$, and only then sets the last weight to 0. The hidden
        score now rises from 2 to 10. What happens to the other two weights?
      tr: >-
        Biri önce $(0, 1, 2)$ skorlarının softmax'ını alıyor, son ağırlığı ondan sonra 0 yapıyor. Gizli
        skor 2'den 10'a çıkarsa öteki iki ağırlığa ne olur?
    options:
      - id: shrink
        text: {en: Both shrink to almost 0, tr: İkisi de 0'a yaklaşır}
        correct: true
      - id: same
        text: {en: They stay just as they were, tr: İkisi de olduğu gibi kalır}
        feedback:
          en: They would, if the score were hidden in time. But what total did the softmax divide them by?
          tr: Skor vaktinde gizlenseydi öyle olurdu. Peki softmax onları hangi toplama böldü?
      - id: grow
        text: {en: They grow until they add up to 1, tr: Toplamları 1 olana kadar büyürler}
        feedback:
          en: Setting a weight to 0 does not hand it to the others. The softmax has already finished.
          tr: Bir ağırlığı sıfırlamak, onu ötekilere dağıtmaz. Softmax işini çoktan bitirdi.
    hints:
      - en: The first weight is $e^{0} / (e^{0} + e^{1} + e^{10})$.
        tr: İlk ağırlık $e^{0} / (e^{0} + e^{1} + e^{10})$ olur.
    explanation:
      en: >-
        $e^{10}$ is about 22026, and it sits in the total that both are divided by. So the output of
        *cat* still depends on a later token, and a model can learn to read that signal.
      tr: >-
        $e^{10}$ yaklaşık 22026'dır ve ikisinin de bölündüğü toplamın içindedir. Yani *kedi* satırının
        çıktısı hâlâ sonraki bir token'a bağlı; model de bu ipucunu okumayı öğrenebilir.

  - id: masked-attention-steps
    type: order
    prompt:
      en: Put the lines of masked attention in order. Two of them do not belong.
      tr: Maskeli attention'ın satırlarını sırala. İki satır fazla.
    lines:
      - {id: scores, text: '`scores = attention_scores(q, k)`'}
      - {id: hide, text: '`scores = np.where(allowed, scores, -np.inf)`'}
      - {id: weights, text: '`weights = softmax(scores)`'}
      - {id: mix, text: '`output = weights @ v`'}
    distractors:
      - {id: flipped, text: '`scores = np.where(allowed, -np.inf, scores)`'}
      - {id: multiplied, text: '`scores = scores * allowed`'}
    hints:
      - en: Where `allowed` is `True`, the score must survive. In a product, `False` counts as 0.
        tr: "`allowed` dizisinin `True` olduğu yerde skor korunmalı. Çarpımda `False`, 0 sayılır."
    explanation:
      en: >-
        It is attention with one more line, between the scores and the softmax. Of the two spare lines,
        one hides the allowed cells, and the other only sets the hidden scores to 0.
      tr: >-
        Bildiğin attention'a, skorlarla softmax arasına tek bir satır eklendi. Fazla satırlardan biri
        izinli hücreleri gizliyor, öteki ise gizli skorları yalnızca 0 yapıyor.

  - figure: attention
    data:
      caption:
        en: >-
          The same made-up Q, K and V as in the last lesson. Switch the causal mask on and off. Pick
          a cell in each row, and compare the row's sum and its output before and after.
        tr: >-
          Önceki dersteki uydurma Q, K ve V. Nedensel maskeyi açıp kapat. Her satırdan bir hücre seç;
          satırın toplamını ve çıktısını maskeli ve maskesiz hâlde karşılaştır.
      queries:
        - {en: The, tr: Küçük}
        - {en: cat, tr: kedi}
        - {en: drank, tr: sütü}
        - {en: milk, tr: içti}
      q: [[1, 0], [0.3, 1], [1.2, 0.4], [0.4, 1.3]]
      k: [[1.1, 0.2], [0.1, 1.2], [0.8, 0.5], [0.3, 1]]
      v: [[1, 0], [0, 1], [0.8, 0.2], [0.2, 0.8]]
      mask: causal

  - id: causal-mask-reach
    type: blank
    params:
      n: rng.integers(5, 10)
      changed: rng.integers(3, n)
      cells: n * n
      hidden: n * (n - 1) // 2
      reached: n - changed + 1
      in_first: n - 1
      in_second: n - 2
      nth_en: "['third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth'][changed - 3]"
      nth_tr: "['üçüncü', 'dördüncü', 'beşinci', 'altıncı', 'yedinci', 'sekizinci'][changed - 3]"
    require:
      - reached not in (changed, changed - 1)
    variants: 15
    example: {n: 6, changed: 5}
    prompt:
      en: Carry what you saw over to a sentence of {{n}} tokens, under the causal mask.
      tr: Gördüklerini {{n}} token'lık bir cümleye uygula. Nedensel maske açık.
    text:
      en: >-
        The first token gives itself the weight ____ (between 0 and 1). The mask hides ____ of the {{cells}} cells. If
        you replace the {{nth_en}} token with another, the outputs of ____ rows can change.
      tr: >-
        İlk token kendine ____ ağırlığını verir (0 ile 1 arasında). Maske, {{cells}} hücreden ____ tanesini gizler.
        Cümlenin {{nth_tr}} token'ını başkasıyla değiştirirsen ____ satırın çıktısı değişebilir.
    answers: [{number: 1}, {number: '{{hidden}}'}, {number: '{{reached}}'}]
    hints:
      - en: The first row hides {{in_first}} cells, and the second {{in_second}}. Which rows may look at the {{nth_en}} column?
        tr: İlk satırda {{in_first}}, ikincide {{in_second}} hücre gizli. Hangi satırlar {{nth_tr}} sütuna bakabiliyor?
    explanation:
      en: >-
        The first token has only itself to look at. The rows hide
        ${{in_first}} + {{in_second}} + \dots + 1 + 0 = {{hidden}}$ cells. Only the rows from the {{nth_en}} onwards
        see the {{nth_en}} token: under this mask, what comes later never changes an earlier row.
      tr: >-
        İlk token'ın kendinden başka bakacağı yer yok. Satırlarda
        ${{in_first}} + {{in_second}} + \dots + 1 + 0 = {{hidden}}$ hücre gizlenir. Değişen token'ı yalnızca
        {{nth_tr}} satır ve sonrakiler görür: bu maske varken sonradan gelen hiçbir şey önceki satırları değiştiremez.

  - text:
      en: |
        ## Padding

        There is a second thing to hide. Models work on many sentences at once, in a stack, and
        all matrices of a stack must have the same number of rows. So short sentences are filled
        up with a token that means nothing, the **padding**:

        | Tokens | Cats | sleep | `<pad>` | `<pad>` |
        |---|---|---|---|---|
        | `real` | `True` | `True` | `False` | `False` |

        `<pad>` has an embedding like any other token, so it has a key and a value too. Unmasked,
        it would take a share of the weight, and the meaning of *Cats sleep* would depend on how
        much filler we happened to add.

        The **padding mask** forbids looking *at* padding. It hides whole **columns**: every row of
        the mask is a copy of `real`. The padding's own rows still produce outputs, but nobody uses them.
      tr: |
        ## Padding

        Gizlenecek bir şey daha var. Modeller birçok cümleyi bir deste hâlinde, aynı anda işler;
        destedeki bütün matrislerin satır sayısı da eşit olmalıdır. Bu yüzden kısa cümleler, hiçbir
        anlamı olmayan bir token'la tamamlanır. Buna **padding** (dolgu) denir:

        | Token'lar | Kediler | uyur | `<pad>` | `<pad>` |
        |---|---|---|---|---|
        | `real` (gerçek) | `True` | `True` | `False` | `False` |

        Her token gibi `<pad>`'in de bir embedding'i, dolayısıyla bir key'i ve value'su vardır.
        Maskelenmezse ağırlıktan pay alır; *Kediler uyur* cümlesinin anlamı da sonuna kaç `<pad>`
        eklediğimize göre değişir.

        **Padding maskesi**, padding'e *bakmayı* yasaklar. **Sütunları** boydan boya gizler: maskenin
        her satırı `real` dizisinin bir kopyasıdır. Padding'in kendi satırları yine çıktı üretir, ama
        o çıktıları kimse kullanmaz.

  - id: padding-weights-by-hand
    type: matrix
    params:
      _totals: rng.choice([2, 4, 5, 8, 10], 3, replace=False)
      _first: rng.integers(1, _totals)
      _padding: rng.integers(2, 10, 3)
      _e: np.column_stack([_first, _totals - _first, _padding])
      weights: _e * [1, 1, 0] / _totals[:, None]
      e00: _e[0, 0]
      e01: _e[0, 1]
      e02: _e[0, 2]
      e10: _e[1, 0]
      e11: _e[1, 1]
      e12: _e[1, 2]
      e20: _e[2, 0]
      e21: _e[2, 1]
      e22: _e[2, 2]
      total0: _totals[0]
      total1: _totals[1]
      total2: _totals[2]
    require:
      - len(set(weights[:, 0])) == 3
    variants: 16
    example: {_totals: 'np.array([4, 10, 2])', _first: 'np.array([3, 2, 1])', _padding: 'np.array([4, 5, 6])'}
    prompt:
      en: |
        Here is $e^{\text{score}}$ for *Cats sleep* with one padding token. Give the weights of all
        three rows under the padding mask alone, with no causal mask. Fractions are fine.

        | Query ↓, key → | Cats | sleep | `<pad>` |
        |---|---|---|---|
        | Cats | {{e00}} | {{e01}} | {{e02}} |
        | sleep | {{e10}} | {{e11}} | {{e12}} |
        | `<pad>` | {{e20}} | {{e21}} | {{e22}} |
      tr: |
        Tabloda, sonuna bir padding eklenmiş *Kediler uyur* cümlesinin $e^{\text{skor}}$ değerleri var.
        Nedensel maske olmadan, yalnızca padding maskesiyle üç satırın da ağırlıklarını yaz. Kesir
        kullanabilirsin.

        | Query ↓, key → | Kediler | uyur | `<pad>` |
        |---|---|---|---|
        | Kediler | {{e00}} | {{e01}} | {{e02}} |
        | uyur | {{e10}} | {{e11}} | {{e12}} |
        | `<pad>` | {{e20}} | {{e21}} | {{e22}} |
    answer: '{{weights}}'
    hints:
      - en: Cross out what no one may look at. Then divide what is left in each row by its own total.
        tr: Kimsenin bakamayacağı hücrelerin üstünü çiz. Sonra her satırda kalanları kendi toplamlarına böl.
      - en: The last row is treated like the others. Padding may look; it may not be looked at.
        tr: Son satırın ötekilerden farkı yok. Padding bakabilir; yasak olan ona bakmak.
    explanation:
      en: >-
        The last column goes, which leaves the totals {{total0}}, {{total1}} and {{total2}}. The two real rows have
        exactly the weights that they would have with no padding at all.
      tr: >-
        Son sütun gidince toplamlar {{total0}}, {{total1}} ve {{total2}} olur. İki gerçek satırın ağırlıkları, hiç
        padding olmasaydı ne çıkacaksa tam odur.

  - text:
      en: |
        ## Two masks in one

        A model that writes needs both rules at once. Boolean arrays combine cell by cell: `a & b`
        is `True` where both are, and `a | b` where at least one is. Python's own `and` and `or` do
        not work on whole arrays.

        These operators broadcast just like `+`. A vector is applied to every row of a matrix:

        ```python
        >>> a = np.array([[True, True], [False, True]])
        >>> print(a & np.array([True, False]))
        [[ True False]
         [False False]]
        ```
      tr: |
        ## İki maske bir arada

        Metin yazan bir modelde iki kural birden geçerlidir. Mantıksal diziler hücre hücre
        birleştirilir: `a & b` ikisinin de `True` olduğu yerde, `a | b` ise en az birinin `True` olduğu
        yerde `True` verir. Python'ın kendi `and` ve `or` sözcükleri dizilerde işe yaramaz.

        Bu işleçler de tıpkı `+` gibi yayma (broadcasting) kuralına uyar; vektör, matrisin her satırına uygulanır:

        ```python
        >>> a = np.array([[True, True], [False, True]])
        >>> print(a & np.array([True, False]))
        [[ True False]
         [False False]]
        ```

  - id: causal-and-padding
    type: code
    uses: [causal_mask]
    prompt:
      en: |
        Write `combined_mask(real)` with your `causal_mask`. `real` is a boolean array of shape `(n,)`,
        `False` for padding, which may stand anywhere. Return a boolean array of shape `(n, n)`: a
        cell is `True` if the causal mask allows it and its **key** is a real token. Whether the query
        is real does not matter. Leave `real` unchanged.
      tr: |
        Kendi `causal_mask` fonksiyonunu kullanarak `combined_mask(real)` fonksiyonunu yaz. `real`,
        `(n,)` şeklinde mantıksal bir dizi; padding için `False` içeriyor ve padding herhangi bir yerde
        olabilir. `(n, n)` şeklinde mantıksal bir dizi döndür: bir hücre, nedensel maske izin veriyorsa
        ve **key'i** gerçek bir token'sa `True` olsun. Query'nin gerçek olup olmadığı önemli değil.
        `real` dizisini değiştirme.
    starter:
      en: |
        import numpy as np

        def combined_mask(real):
            # No looking ahead, and no looking at padding.
            ...
      tr: |
        import numpy as np

        def combined_mask(real):
            # İleriye bakmak da padding'e bakmak da yasak.
            ...
    solution: |
      import numpy as np

      def combined_mask(real):
          return causal_mask(len(real)) & real
    tests:
      - name: {en: Padding at the end, tr: Padding sonda}
        setup: real = np.array([True, True, False, False])
        call: combined_mask(real)
        unchanged: [real]
      - name: {en: Padding at the start, tr: Padding başta}
        setup: real = np.array([False, True, True])
        call: combined_mask(real)
      - name: {en: Padding anywhere, tr: Padding herhangi bir yerde}
        hidden: true
        points: 2
        setup: real = rng.permutation(np.arange(rng.integers(6, 10)) > 2)
        call: combined_mask(real)
      - name: {en: "One token, no padding, and only padding", tr: "Tek token, padding'siz cümle ve yalnız padding"}
        hidden: true
        setup: real = np.ones(rng.integers(3, 6), dtype=bool)
        call: (combined_mask(real[:1]), combined_mask(real), combined_mask(~real))
        unchanged: [real]
    mistakes:
      - id: padding-rows-hidden
        replace: ["& real", "& real[:, None]"]
        say:
          en: You hide the padding's rows, so real tokens can still look at it. Keys are the columns.
          tr: Padding'in satırlarını gizliyorsun; gerçek token'lar ona hâlâ bakabiliyor. Key'ler sütunlardadır.
      - id: padding-rows-hidden-too
        replace: ["& real", "& real & real[:, None]"]
        say:
          en: You hide the padding's rows as well as its columns. Here only the key has to be real.
          tr: Padding'in sütunlarıyla birlikte satırlarını da gizliyorsun. Burada yalnızca key'in gerçek olması gerekiyor.
      - id: either-mask
        replace: ["& real", "| real"]
        say:
          en: You allow a cell as soon as one of the rules does. Both have to agree.
          tr: Kurallardan biri izin verince hücreyi açıyorsun. İkisi birden izin vermeli.
      - id: padding-not-hidden
        replace: [" & real", ""]
        say:
          en: This is the causal mask alone. Tokens can still look at padding that comes before them.
          tr: Bu yalnızca nedensel maske. Token'lar kendilerinden önceki padding'e hâlâ bakabiliyor.
    hints:
      - en: "`len(real)` is the number of tokens. Must one rule allow a cell, or both?"
        tr: "`len(real)` token sayısını verir. Bir hücreye kurallardan biri mi izin vermeli, ikisi de mi?"
      - en: Combine the causal mask with `real` itself. Broadcasting lines `real` up with the columns.
        tr: Nedensel maskeyi doğrudan `real` ile birleştir. Yayma, `real` dizisini sütunlarla hizalar.
    explanation:
      en: One table now holds both rules. Attention does not need to know *why* a cell is hidden.
      tr: İki kural da artık tek bir tabloda. Attention'ın, bir hücrenin *neden* gizlendiğini bilmesi gerekmez.

  - text:
      en: |
        ## A row with nothing to look at

        With padding at the start, as in `<pad>` *Cats sleep*, the first row may look neither ahead
        nor at itself. All its scores become $-\infty$, and the softmax has no one to give the
        weight to. The result is `nan`, "not a number".

        Nobody uses that row, so does it matter? It does: even `0 * nan` is `nan`. In the next
        attention, that one value would spoil every row, mask or no mask.

        So we agree that **a row with nothing allowed gives zeros**. `any` finds the rows that have
        at least one `True`, and `keepdims` keeps the answer as a column:

        ```python
        >>> allowed = np.array([[False, False], [False, True]])
        >>> print(allowed.any(axis=-1, keepdims=True))
        [[False]
         [ True]]
        ```

        With such a column as its condition, `np.where` keeps or replaces whole rows. Use it twice:
        give the empty rows harmless scores, such as 0, before the softmax, and clear their output
        at the end.
      tr: |
        ## Bakacak yeri kalmayan satır

        `<pad>` *Kediler uyur* örneğindeki gibi padding baştaysa, ilk satır ne ileriye bakabilir ne de
        kendine. Bütün skorları $-\infty$ olur, softmax da ağırlığı verecek kimse bulamaz. Sonuç `nan`
        çıkar (*not a number*: sayı değil).

        O satırı zaten kimse kullanmıyor, ne zararı var? Zararı şu: `0 * nan` bile `nan` eder. Bir
        sonraki attention'da o tek value, maskeli olsa da bütün satırları bozar.

        Bu yüzden bir kural koyuyoruz: **hiçbir yere bakamayan satırın çıktısı sıfırlardır**. `any`,
        içinde en az bir `True` olan satırları bulur; `keepdims` de sonucu sütun olarak tutar:

        ```python
        >>> allowed = np.array([[False, False], [False, True]])
        >>> print(allowed.any(axis=-1, keepdims=True))
        [[False]
         [ True]]
        ```

        Koşul böyle bir sütun olunca `np.where` satırları bütün olarak korur ya da değiştirir. Onu iki
        kez kullan: softmax'tan önce boş satırlara 0 gibi zararsız skorlar ver, en sonda da bu
        satırların çıktısını sıfırla.

  - id: masked-attention
    type: code
    provides: [masked_attention]
    uses: [softmax, attention_scores]
    prompt:
      en: |
        Write `masked_attention(q, k, v, allowed)` with your `attention_scores` and `softmax`. It returns
        the output of attention, in which each query shares its weight among its allowed keys only.

        | `q` | `k` | `v` | `allowed` | Output |
        |---|---|---|---|---|
        | `(n, d)` | `(m, d)` | `(m, d_v)` | `(n, m)` | `(n, d_v)` |

        - `allowed` is a boolean array, and `True` means "may look". It can be any pattern.
        - A query with nothing allowed gets a row of zeros.
        - `q`, `k`, `v` and the output may be stacks, with one more axis in front. `allowed` is still
          `(n, m)`, and holds for every matrix of the stack; broadcasting sees to that.

        Return a numpy array, do not round, and leave the arguments unchanged.
      tr: |
        Kendi `attention_scores` ve `softmax` fonksiyonlarınla `masked_attention(q, k, v, allowed)`
        fonksiyonunu yaz. Attention'ın çıktısını döndürsün; ama her query, ağırlığını yalnızca izinli
        key'lere paylaştırsın.

        | `q` | `k` | `v` | `allowed` | Çıktı |
        |---|---|---|---|---|
        | `(n, d)` | `(m, d)` | `(m, d_v)` | `(n, m)` | `(n, d_v)` |

        - `allowed` mantıksal bir dizi; `True`, "bakabilir" demek. Hangi hücrelerin `True` olacağı serbest.
        - Hiçbir key'e bakamayan query'nin çıktı satırı sıfırlardan oluşur.
        - `q`, `k`, `v` ve çıktı, başta bir ekseni daha olan desteler olabilir. `allowed` yine `(n, m)`
          şeklindedir ve destedeki her matris için geçerlidir; bunu yayma kuralı halleder.

        numpy dizisi döndür, yuvarlama yapma, argümanları değiştirme.
    starter:
      en: |
        import numpy as np

        def masked_attention(q, k, v, allowed):
            # First get the ordinary rows right,
            # then the rows with nothing allowed.
            ...
      tr: |
        import numpy as np

        def masked_attention(q, k, v, allowed):
            # Önce sıradan satırları hallet,
            # sonra hiçbir yere bakamayanları.
            ...
    solution: |
      import numpy as np

      def masked_attention(q, k, v, allowed):
          has_key = allowed.any(axis=-1, keepdims=True)
          scores = np.where(allowed, attention_scores(q, k), -np.inf)
          weights = softmax(np.where(has_key, scores, 0.0))
          return np.where(has_key, weights @ v, 0.0)
    tests:
      - name: {en: The figure's tokens under the causal mask, tr: Nedensel maskeyle görseldeki token'lar}
        setup: |
          q = np.array([[1, 0], [0.3, 1], [1.2, 0.4], [0.4, 1.3]])
          k = np.array([[1.1, 0.2], [0.1, 1.2], [0.8, 0.5], [0.3, 1]])
          v = np.array([[1, 0], [0, 1], [0.8, 0.2], [0.2, 0.8]])
          allowed = np.tril(np.ones((4, 4), dtype=bool))
        call: &masked masked_attention(q, k, v, allowed)
        unchanged: [q, k, v, allowed]
      - name: {en: A row with nothing allowed, tr: Hiçbir yere bakamayan bir satır}
        setup: |
          q, k, v = (rng.uniform(-1.5, 1.5, size=s).round(1) for s in [(3, 5), (4, 5), (4, 2)])
          allowed = np.array([[0, 0, 0, 0], [0, 1, 1, 0], [1, 1, 0, 1]], dtype=bool)
        call: *masked
        unchanged: [q, k, v, allowed]
      - name: {en: A stack with an empty row, tr: Boş satırı olan bir deste}
        hidden: true
        setup: |
          q, k, v = (rng.normal(size=(2, *s)) for s in [(5, 3), (7, 3), (7, 4)])
          allowed = rng.permuted(np.arange(7) < rng.permutation([0, 1, 3, 5, 7])[:, None], axis=1)
        call: *masked
      - name: {en: "A square stack, and a single token", tr: Kare bir deste ve tek bir token}
        hidden: true
        setup: |
          q, k, v = rng.normal(size=(3, 3, 3, 3))
          allowed = np.tril(np.ones((3, 3), dtype=bool))
          one = [*rng.normal(size=(3, 2, 1, 4)), np.array([[True]])]
        call: (masked_attention(q, k, v, allowed), masked_attention(*one))
      - name: {en: Whole numbers, tr: Tam sayılar}
        setup: |
          q, k = np.array([[1, 0], [-1, 2]]), np.array([[2, 1], [0, -1], [1, 1]])
          v = np.array([[1, 0, 4], [0, 3, -1], [2, 2, 0]])
          allowed = np.array([[True, False, True], [False, True, True]])
        call: masked_attention(q, k, v, allowed)
        unchanged: [q, k, v, allowed]
        compare: {types: strict}
      - name: {en: "Negative scores, and nothing allowed at all", tr: Negatif skorlar ve tümüyle kapalı bir maske}
        hidden: true
        setup: |
          q, k, v = rng.normal(size=(3, 3, 2))
          q[:, 0], k[:, 0] = 3, -4
          allowed = np.array([[0, 0, 1], [1, 1, 0], [1, 1, 1]], dtype=bool)
        call: (masked_attention(q, k, v, allowed), masked_attention(q, k, v, allowed & False))
        unchanged: [q, k, v, allowed]
    mistakes:
      - id: mask-with-zero
        replace:
          - &masking |-
            np.where(allowed, attention_scores(q, k), -np.inf)
                weights = softmax(np.where(has_key, scores, 0.0))
                return np.where(has_key, weights @ v, 0.0)
          - |-
            np.where(allowed, attention_scores(q, k), 0.0)
                return softmax(scores) @ v
        say:
          en: Your hidden scores are 0, and $e^{0} = 1$, so they still get weight. Which score gives none?
          tr: Gizli skorları 0 yapmışsın; $e^{0} = 1$ olduğundan hâlâ ağırlık alıyorlar. Hangi skor hiç ağırlık almaz?
      - id: mask-after-softmax
        replace: ["softmax(np.where(has_key, scores, 0.0))", "softmax(attention_scores(q, k)) * allowed"]
        say:
          en: You mask after the softmax, so the weights no longer add up to 1. Mask the scores.
          tr: Maskeyi softmax'tan sonra uyguluyorsun; ağırlıkların toplamı artık 1 etmiyor. Skorları maskele.
      - id: mask-flipped
        replace:
          - *masking
          - |-
            np.where(allowed, -np.inf, attention_scores(q, k))
                return softmax(scores) @ v
        say:
          en: You hide the cells where `allowed` is `True`. Those are the ones to keep.
          tr: "`allowed` dizisinin `True` olduğu hücreleri gizliyorsun. Oysa korunacak olanlar onlar."
      - id: fully-masked-row
        replace: ["allowed.any(axis=-1, keepdims=True)", "True"]
        say:
          en: >-
            The ordinary rows are right, but a row with nothing allowed comes out as `nan`. Find such
            rows with `any`, and put zeros in their place with `np.where`; multiplying by 0 leaves `nan` as it is.
          tr: >-
            Sıradan satırlar doğru, ama hiçbir yere bakamayan satır `nan` çıkıyor. Böyle satırları `any`
            ile bul ve `np.where` ile yerlerine sıfır koy; 0 ile çarpmak `nan`'ı gidermez.
      - id: empty-row-averaged
        replace: ["np.where(has_key, weights @ v, 0.0)", "weights @ v"]
        say:
          en: >-
            Your row with nothing allowed has equal scores, so it gets the average of all the hidden
            values. Set its output to zeros.
          tr: >-
            Hiçbir yere bakamayan satırın skorları eşit olduğu için çıktısı, gizli value'ların ortalaması
            oluyor. O satırın çıktısını sıfırla.
    hints:
      - en: Begin with the four lines that you put in order. They are enough for the first test.
        tr: Sıraya dizdiğin dört satırla başla. İlk test için onlar yeter.
      - en: "`has_key = allowed.any(axis=-1, keepdims=True)` is `False` for just the rows that need care."
        tr: "`has_key = allowed.any(axis=-1, keepdims=True)`, tam da ilgilenmen gereken satırlarda `False` olur."
      - en: After masking, pass `np.where(has_key, scores, 0.0)` to the softmax. Treat the output in the same way.
        tr: Maskeledikten sonra softmax'a `np.where(has_key, scores, 0.0)` ver. Çıktıya da aynı işlemi uygula.
    explanation:
      en: >-
        This one function serves the rest of the course. With a triangle it hides the future, with
        `False` columns the padding, and with nothing but `True` it is plain attention.
      tr: >-
        Kursun geri kalanında bu tek fonksiyon yetecek. Üçgen verirsen geleceği, `False` sütunlar
        verirsen padding'i gizler; her yer `True` ise bildiğin attention olur.

  - text:
      en: |
        ## Check yourself

        Without looking back, can you:

        - explain why a model with no causal mask does well in training and badly afterwards?
        - say what teacher forcing feeds in, and why that is fast?
        - say what is wrong with a score of 0, and with masking after the softmax?
        - draw the combined mask for three real tokens followed by one `<pad>`?
        - say how a row can end up with nothing to look at, and what we return for it?

        ## Further reading

        Libraries do not agree on what `True` means, so always look it up. In PyTorch's
        [scaled_dot_product_attention](https://docs.pytorch.org/docs/2.15/generated/torch.nn.functional.scaled_dot_product_attention.html),
        `True` in `attn_mask` means "may look", as it does here. In the `key_padding_mask` of its
        [MultiheadAttention](https://docs.pytorch.org/1.8.1/generated/torch.nn.MultiheadAttention.html),
        `True` means "hide".
      tr: |
        ## Kendini yokla

        Geri dönüp bakmadan yanıtlayabilir misin?

        - Nedensel maskesi olmayan bir model neden eğitimde başarılı olur da sonra çuvallar?
        - Teacher forcing'de modele ne verilir? Bu, eğitimi neden hızlandırır?
        - Skoru 0 yapmanın ve maskeyi softmax'tan sonra uygulamanın sakıncası ne?
        - Üç gerçek token'ın ardından bir `<pad>` geliyorsa birleşik maske nasıl görünür?
        - Bir satırın bakacak yeri nasıl kalmaz? O satır için ne döndürüyoruz?

        ## Meraklısına

        `True` her kütüphanede aynı anlama gelmez; kullanmadan önce mutlaka belgesine bak. PyTorch'taki
        [scaled_dot_product_attention](https://docs.pytorch.org/docs/2.15/generated/torch.nn.functional.scaled_dot_product_attention.html)
        fonksiyonunun `attn_mask` parametresinde `True`, bizdeki gibi "bakabilir" demektir.
        [MultiheadAttention](https://docs.pytorch.org/1.8.1/generated/torch.nn.MultiheadAttention.html)
        sınıfının `key_padding_mask` parametresinde ise "gizle" demektir. İki sayfa da İngilizce.
