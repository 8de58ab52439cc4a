format: 1
id: block
language: en
title: {en: The transformer block, tr: Transformer bloğu}
summary:
  en: Residuals, layer norm and a feed-forward network turn attention into a block that can be stacked.
  tr: Residual bağlantı, layer norm ve feed-forward ağı, attention'ı üst üste dizilebilen bir bloğa dönüştürür.
steps:
  - text:
      en: |
        One round of attention lets *it* find *the cup* in *The cup fell and it broke*. To build on
        that finding, the model needs another round, and then another. **Why not simply run
        attention twelve times in a row?**

        Because attention averages. Suppose two tokens each give themselves the weight 0.75 and
        the other one 0.25, and each round replaces the rows with their mixes:

        | Round | First token | Second token |
        |---|---|---|
        | Start | (4, 0) | (0, 4) |
        | 1 | (3, 1) | (1, 3) |
        | 2 | (2.5, 1.5) | (1.5, 2.5) |
        | 12 | (2.000, 2.000) | (2.000, 2.000) |

        Like two paints stirred together, the tokens can no longer be told apart. In this lesson
        you put three small parts around attention. The result is a **block**, the unit that a
        transformer repeats.

        ## Keep what you had

        The first part is a plus sign. A step inside a block, such as attention, is called a
        **sublayer**. Its output does not replace its input, but is added to it:

        $$
        x + \text{sublayer}(x)
        $$

        This is a **residual** connection. Think of notes in the margin of a page: the text is still
        there. The first token now leaves round 1 as $(4, 0) + (3, 1) = (7, 1)$, and the second as
        $(1, 7)$. For the sum to work, a sublayer has to return the shape that it was given.
      tr: |
        *Bardak düştü, onu kimse tutamadı* cümlesinde *onu* sözcüğü, tek bir attention turuyla
        *bardak* sözcüğünü bulabilir. Modelin bu bilginin üstüne bir şey koyabilmesi için bir tur
        daha, sonra bir tur daha gerekir. **Öyleyse neden attention'ı art arda on iki kez
        çalıştırmıyoruz?**

        Çünkü attention ortalama alır. İki token düşün: her biri kendine 0.75, ötekine 0.25 ağırlık
        versin ve her turda satırların yerine harmanları geçsin.

        | Tur | Birinci token | İkinci token |
        |---|---|---|
        | Başlangıç | (4, 0) | (0, 4) |
        | 1 | (3, 1) | (1, 3) |
        | 2 | (2.5, 1.5) | (1.5, 2.5) |
        | 12 | (2.000, 2.000) | (2.000, 2.000) |

        Aynı kapta karıştırılan iki boya gibi, token'lar artık birbirinden ayırt edilemiyor. Bu
        derste attention'ın çevresine üç küçük parça ekleyeceksin. Ortaya çıkan yapıya **blok** denir;
        transformer, bu birimin tekrarından oluşur.

        ## Elindekini koru

        İlk parça bir artı işaretinden ibaret. Bloğun içindeki attention gibi adımlara **alt katman**
        denir. Alt katmanın çıktısı girdisinin yerine geçmez, ona eklenir:

        $$
        x + \text{alt katman}(x)
        $$

        Bunun adı **residual** (artık) bağlantıdır. Kitabın kenarına not almaya benzer: asıl metin
        yerinde durur. Böylece birinci token ilk turdan $(4, 0) + (3, 1) = (7, 1)$ olarak, ikincisi de
        $(1, 7)$ olarak çıkar. Toplamanın yapılabilmesi için alt katman, aldığı dizinin şeklini
        korumalıdır.

  - id: silent-sublayer
    type: choice
    prompt:
      en: >-
        A sublayer has nothing useful to say about the row $(3, -1, 2)$, and returns $(0, 0, 0)$.
        With a residual connection, what goes on to the next step?
      tr: >-
        Bir alt katmanın $(3, -1, 2)$ satırı hakkında söyleyecek bir şeyi yok; $(0, 0, 0)$
        döndürüyor. Residual bağlantı varsa sonraki adıma ne gider?
    options:
      - {id: same, text: "$(3, -1, 2)$", correct: true}
      - id: zeros
        text: "$(0, 0, 0)$"
        feedback:
          en: That is the sublayer's own output. Only without a residual would it replace the row.
          tr: Bu, alt katmanın kendi çıktısı. Satırın yerine ancak residual bağlantı olmasaydı geçerdi.
      - id: average
        text: "$(1.5, -0.5, 1)$"
        feedback:
          en: You took the average of input and output. A residual connection divides by nothing.
          tr: Girdiyle çıktının ortalamasını almışsın. Residual bağlantıda bölme yoktur.
      - id: joined
        text: "$(3, -1, 2, 0, 0, 0)$"
        feedback:
          en: That is what `+` does to Python lists. Arrays add entry by entry, so the width stays.
          tr: Python listelerinde `+` böyle çalışır. Diziler ise eleman eleman toplanır, genişlik değişmez.
    hints:
      - en: Put both rows into $x + \text{sublayer}(x)$.
        tr: İki satırı da $x + \text{alt katman}(x)$ ifadesinde yerine koy.
    explanation:
      en: >-
        Adding zeros changes nothing. So a sublayer never has to learn to copy its input: it only
        has to learn what to add. This is a large part of why deep stacks can be trained.
      tr: >-
        Sıfır eklemek hiçbir şeyi değiştirmez. Demek ki alt katmanın, girdisini kopyalamayı öğrenmesi
        gerekmiyor; ne ekleyeceğini öğrenmesi yetiyor. Çok katmanlı modellerin eğitilebilmesinde bunun
        payı büyüktür.

  - text:
      en: |
        ## Bring each row to a standard size

        The plus sign has a price: $(4, 0)$ became $(7, 1)$, and the next round makes it
        $(12.5, 3.5)$. Large rows give large scores, and the softmax then puts nearly all the weight
        on one token. The second part, **layer norm**, keeps the size in hand.

        It works on one row at a time. Take $(1, 3, 4, 5, 7)$:

        1. **Centre.** The mean is $20 / 5 = 4$. Taking it off leaves $(-3, -1, 0, 1, 3)$.
        2. **Measure the spread.** Square these and take their mean:
           $(9 + 1 + 0 + 1 + 9) / 5 = 4$. This is the **variance**.
        3. **Divide** by the square root of the variance, here 2: $(-1.5, -0.5, 0, 0.5, 1.5)$.

        The row now has mean 0 and variance 1, but its pattern of high and low entries has survived.
      tr: |
        ## Her satırı standart ölçeğe getir

        Artı işaretinin bir bedeli var: $(4, 0)$ satırı $(7, 1)$ oldu, bir tur sonra $(12.5, 3.5)$
        olacak. Satırlar büyüdükçe skorlar da büyür ve softmax ağırlığın neredeyse tamamını tek bir
        token'a verir. İkinci parça olan **layer norm**, sayıların büyüklüğünü denetim altında tutar.

        Layer norm her satırı ayrı ayrı ele alır. $(1, 3, 4, 5, 7)$ satırında görelim:

        1. **Ortalamayı çıkar.** Ortalama $20 / 5 = 4$. Bunu her elemandan çıkarınca $(-3, -1, 0, 1, 3)$ kalır.
        2. **Yayılımı ölç.** Farkların karelerinin ortalamasını al:
           $(9 + 1 + 0 + 1 + 9) / 5 = 4$. Bu sayıya **varyans** denir.
        3. **Böl.** Farkları varyansın kareköküne, yani 2'ye böl: $(-1.5, -0.5, 0, 0.5, 1.5)$.

        Satırın ortalaması artık 0, varyansı 1. Hangi elemanın yüksek, hangisinin düşük olduğu ise
        değişmedi.

  - id: norm-two-rows
    type: matrix
    params:
      result: np.array([rng.permutation([-1, -1, 1, 1]) for _ in range(2)])
      mean0: rng.integers(3, 9)
      root0: rng.integers(3, 6)
      mean1: 10 * rng.integers(3, 8)
      root1: 10 * rng.integers(1, 4)
      row0: mean0 + root0 * result[0]
      row1: mean1 + root1 * result[1]
      variance0: root0 ** 2
    require:
      - result[0] @ result[1] == 0
      - mean0 >= root0 and mean1 > root1
    variants: 16
    example: {result: 'np.array([[-1, 1, 1, -1], [1, -1, 1, -1]])', mean0: 3, root0: 3, mean1: 30, root1: 20}
    prompt:
      en: Two tokens have the rows ${{row0}}$ and ${{row1}}$. Apply the three steps of layer norm.
      tr: İki token'ın satırları ${{row0}}$ ve ${{row1}}$. Layer norm'un üç adımını uygula.
    answer: '{{result}}'
    compare: {atol: 0.001}
    hints:
      - en: Each row has its own mean and its own variance. Cover one while you work on the other.
        tr: Her satırın ortalaması da varyansı da kendine aittir. Biriyle uğraşırken ötekini kapat.
      - en: The first row has mean {{mean0}} and variance {{variance0}}. Remember the square root.
        tr: İlk satırın ortalaması {{mean0}}, varyansı {{variance0}}. Karekök almayı unutma.
    explanation:
      en: >-
        The first row loses {{mean0}} and is divided by {{root0}}; the second loses {{mean1}} and is divided by
        {{root1}}. They come out equally large, and neither had any effect on the other.
      tr: >-
        İlk satırdan {{mean0}} çıkarıp {{root0}} sayısına, ikinciden {{mean1}} çıkarıp {{root1}} sayısına böleriz.
        İkisi de aynı ölçeğe gelir ve hiçbiri ötekinin sonucunu etkilemez.

  - text:
      en: |
        Two details finish it. A row of equal numbers has variance 0, and we cannot divide by that.
        So a tiny $\varepsilon = 0.00001$ (epsilon, `1e-5` in Python) is added under the root.

        And the model may want some columns louder than others. So it learns two vectors as wide as a
        row: a **gain** to multiply by, entry by entry, and a **bias** to add.

        $$
        \text{norm}(x) = \frac{x - \text{mean}}{\sqrt{\text{variance} + \varepsilon}} \cdot \text{gain} + \text{bias}
        $$

        With the gain $(2, 1)$ and the bias $(0, 3)$, the normalised row $(-1, 1)$ becomes $(-2, 4)$.

        In numpy, `x.mean(axis=-1, keepdims=True)` gives each row's mean as a column, ready to be
        broadcast along that row. `x.var` takes the same arguments and gives the variance.
      tr: |
        Geriye iki ayrıntı kaldı. Bütün elemanları eşit olan bir satırın varyansı 0'dır, sıfıra da
        bölemeyiz. Bu yüzden kökün içine küçücük bir $\varepsilon = 0.00001$ (epsilon; Python'da `1e-5`)
        eklenir.

        Ayrıca model bazı sütunların sesini açmak, bazılarınınkini kısmak isteyebilir. Bunun için satır
        genişliğinde iki vektör öğrenir: eleman eleman çarpılan bir **çarpan** (gain) ve eklenen bir **bias**.

        $$
        \text{norm}(x) = \frac{x - \text{ortalama}}{\sqrt{\text{varyans} + \varepsilon}} \cdot \text{gain} + \text{bias}
        $$

        Çarpan $(2, 1)$, bias $(0, 3)$ ise normalize edilmiş $(-1, 1)$ satırı $(-2, 4)$ olur.

        numpy'da `x.mean(axis=-1, keepdims=True)`, satırların ortalamalarını bir sütun olarak verir; böylece
        her ortalama kendi satırına yayılabilir. `x.var` da aynı argümanlarla varyansı verir.

  - id: layer-norm
    type: code
    provides: [layer_norm]
    prompt:
      en: |
        Write `layer_norm(x, p)`. The array `x` has shape `(n, d)`, and `n` may be 1. Normalise each
        row, multiply by `p["gain"]`, and add `p["bias"]`; both have shape `(d,)`.

        The variance divides by `d`, and $\varepsilon$ = `1e-5` goes inside the square root. Return
        an array of shape `(n, d)`. Do not round, and leave the arguments unchanged.
      tr: |
        `layer_norm(x, p)` fonksiyonunu yaz. `x` dizisinin şekli `(n, d)`; `n` 1 de olabilir. Her satırı
        normalize et, `p["gain"]` ile çarp ve `p["bias"]` ekle; ikisinin de şekli `(d,)`.

        Varyansı hesaplarken `d`'ye böl; $\varepsilon$ = `1e-5` karekökün içinde olsun. `(n, d)` şeklinde
        bir dizi döndür. Yuvarlama yapma, argümanları değiştirme.
    starter:
      en: |
        import numpy as np

        def layer_norm(x, p):
            # Centre and scale each row,
            # then apply the gain and the bias.
            ...
      tr: |
        import numpy as np

        def layer_norm(x, p):
            # Her satırdan ortalamasını çıkar, satırı ölçekle;
            # sonra çarpanı ve bias'ı uygula.
            ...
    solution: |
      import numpy as np

      def layer_norm(x, p):
          mean = x.mean(axis=-1, keepdims=True)
          variance = x.var(axis=-1, keepdims=True)
          normal = (x - mean) / np.sqrt(variance + 1e-5)
          return normal * p["gain"] + p["bias"]
    tests:
      - name: {en: "Three rows, of which one hardly varies", tr: Üç satır; biri neredeyse sabit}
        setup: |
          x = np.array([[0.0, 6.0, 6.0, 0.0], [0.5, -1.0, 2.0, 0.0], [1.0, 1.002, 0.998, 1.0]])
          p = {"gain": np.array([2.0, 1.0, 0.5, 1.5]), "bias": np.array([0.0, 3.0, -1.0, 0.5])}
        call: &norm layer_norm(x, p)
        unchanged: [x, p]
      - name: {en: As many rows as columns, tr: Satır ve sütun sayısı eşit}
        hidden: true
        setup: |
          x = rng.normal(size=(5, 5))
          p = {"gain": rng.uniform(0.5, 1.5, size=5), "bias": rng.normal(size=5)}
        call: *norm
      - name: {en: A single row, tr: Tek bir satır}
        hidden: true
        setup: |
          x = rng.normal(size=(1, 6)) / 100
          p = {"gain": rng.uniform(0.5, 1.5, size=6), "bias": rng.normal(size=6)}
        call: *norm
      - name: {en: "Whole numbers, and a row that does not vary", tr: Tam sayılar ve hiç değişmeyen bir satır}
        setup: |
          x = np.array([[1, -2, 5], [4, 4, 4]])
          p = {"gain": np.array([2, 1, -1]), "bias": np.array([0, 3, 1])}
        call: layer_norm(x, p)
        unchanged: [x, p]
    mistakes:
      - id: unbiased-variance
        replace: ["x.var(", "x.var(ddof=1, "]
        say:
          en: Your variance divides by `d - 1`, as in a statistics class. Layer norm divides by `d`.
          tr: Varyansta, istatistik dersindeki gibi `d - 1`'e bölüyorsun. Layer norm `d`'ye böler.
      - id: epsilon-outside-root
        replace: ["np.sqrt(variance + 1e-5)", "(np.sqrt(variance) + 1e-5)"]
        say:
          en: You add $\varepsilon$ after the square root. It belongs under the root, with the variance.
          tr: $\varepsilon$ değerini karekökten sonra ekliyorsun. Onun yeri kökün içi, varyansın yanı.
      - id: missing-epsilon
        replace: ["variance + 1e-5", variance]
        say:
          en: There is no $\varepsilon$ in your root, so a row of equal numbers would be divided by 0.
          tr: Kökün içinde $\varepsilon$ yok; elemanları eşit olan bir satırda sıfıra bölersin.
      - id: gain-and-bias-unused
        replace: ['normal * p["gain"] + p["bias"]', normal]
        say:
          en: Your rows are normalised correctly. Now apply the gain and the bias from `p`.
          tr: Satırları doğru normalize etmişsin. Şimdi `p` içindeki çarpanı ve bias'ı da uygula.
      - id: bias-before-gain
        replace: ['normal * p["gain"] + p["bias"]', '(normal + p["bias"]) * p["gain"]']
        say:
          en: You add the bias first, so the gain multiplies it too. The bias comes last.
          tr: Önce bias'ı eklediğin için çarpan onu da çarpıyor. Bias en son eklenir.
    hints:
      - en: You need two numbers for each row. Along which axis does a row run?
        tr: Her satır için iki sayıya ihtiyacın var. Bir satır hangi eksen boyunca uzanır?
      - en: With `axis=-1, keepdims=True`, mean and variance have shape `(n, 1)`, which broadcasts against `x`.
        tr: "`axis=-1, keepdims=True` verirsen ortalama ile varyansın şekli `(n, 1)` olur; ikisi de `x` ile doğrudan işleme girer."
      - en: Start from `(x - mean) / np.sqrt(variance + 1e-5)`. The gain goes on with `*`, not with `@`.
        tr: "`(x - mean) / np.sqrt(variance + 1e-5)` ile başla. Çarpanı `@` ile değil, `*` ile uygula."
    explanation:
      en: >-
        Mean and variance have shape `(n, 1)`: one for each token. Gain and bias have shape `(d,)`:
        one for each column, shared by all tokens. Broadcasting spreads each the right way.
      tr: >-
        Ortalama ile varyans `(n, 1)` şeklindedir: her token'a bir tane düşer. Çarpan ile bias ise
        `(d,)` şeklindedir: her sütuna bir tane düşer ve bütün token'larda ortaktır.

  - text:
      en: |
        ## Work on what was collected

        Attention fetches information. The third part, the **feed-forward** network, does something
        with it. It has three steps; follow the row $(1, 2)$ through them.

        **Widen.** Project with a matrix `w1`, and add a bias `b1`:

        $$
        \begin{pmatrix} 1 & 2 \end{pmatrix}
        \begin{pmatrix} 1 & -1 & 0 \\ 1 & 0 & 2 \end{pmatrix}
        + \begin{pmatrix} 0 & -1 & -3 \end{pmatrix}
        = \begin{pmatrix} 3 & -2 & 1 \end{pmatrix}
        $$

        **Cut.** Replace every negative entry with 0, which gives $(3, 0, 1)$. This is called **ReLU**.
        Each entry of this *hidden* row acts as a detector: it speaks up when its pattern is there, and
        is silent otherwise.

        **Narrow.** Project back to the old width with `w2`, and add `b2`:

        $$
        \begin{pmatrix} 3 & 0 & 1 \end{pmatrix}
        \begin{pmatrix} 1 & 0 \\ 2 & 1 \\ -1 & 1 \end{pmatrix}
        + \begin{pmatrix} 0 & -2 \end{pmatrix}
        = \begin{pmatrix} 2 & -1 \end{pmatrix}
        $$

        The cut matters. Without it, the two projections could be multiplied into one, `w1 @ w2`, and
        widening would gain nothing. In real models the hidden row is often four times as wide as the input.
      tr: |
        ## Topladığını işle

        Attention bilgiyi getirir; üçüncü parça olan **feed-forward** (ileri beslemeli) ağ ise onu işler.
        Üç adımı var. $(1, 2)$ satırını bu adımlardan geçirelim.

        **Genişlet.** Satırı `w1` matrisiyle çarp, `b1` bias'ını ekle:

        $$
        \begin{pmatrix} 1 & 2 \end{pmatrix}
        \begin{pmatrix} 1 & -1 & 0 \\ 1 & 0 & 2 \end{pmatrix}
        + \begin{pmatrix} 0 & -1 & -3 \end{pmatrix}
        = \begin{pmatrix} 3 & -2 & 1 \end{pmatrix}
        $$

        **Kırp.** Negatif elemanların yerine 0 yaz: $(3, 0, 1)$. Bu işleme **ReLU** denir. Ortaya çıkan
        *gizli* satırın her elemanı bir algılayıcı gibidir: aradığı örüntü varsa ses verir, yoksa susar.

        **Daralt.** `w2` ile çarparak eski genişliğe dön, `b2`'yi ekle:

        $$
        \begin{pmatrix} 3 & 0 & 1 \end{pmatrix}
        \begin{pmatrix} 1 & 0 \\ 2 & 1 \\ -1 & 1 \end{pmatrix}
        + \begin{pmatrix} 0 & -2 \end{pmatrix}
        = \begin{pmatrix} 2 & -1 \end{pmatrix}
        $$

        Kırpma adımı şart. O olmasaydı iki projeksiyon `w1 @ w2` diye tek bir matriste birleşir,
        genişletmek de hiçbir şey kazandırmazdı. Gerçek modellerde gizli satır çoğu zaman girdinin dört
        katı genişliktedir.

  - id: feed-forward-by-hand
    type: blank
    params:
      row: rng.integers([1, -4, 1], [4, 0, 4])
      _w: rng.integers([[1, 0], [2, 2], [1, -3]], [[4, 2], [6, 6], [4, 0]])
      bias: rng.integers([1, 0], [4, 2])
      top: _w[0]
      middle: _w[1]
      bottom: _w[2]
      cut: np.maximum(row, 0)
      first: row[0]
      last: row[2]
      output: cut @ _w + bias
      out0: output[0]
      out1: output[1]
    require:
      - out1 < 0 and out0 <= 12
      - first != last
    variants: 16
    example: {row: 'np.array([2, -3, 1])', _w: 'np.array([[1, 0], [5, 5], [3, -2]])', bias: 'np.array([1, 0])'}
    prompt:
      en: >-
        After `w1` and `b1`, a row is ${{row}}$. The rows of `w2` are ${{top}}$, ${{middle}}$ and ${{bottom}}$, and
        `b2` is ${{bias}}$. Finish the feed-forward network.
      tr: >-
        Bir satır, `w1` ve `b1`'den sonra ${{row}}$ olmuş. `w2`'nin satırları ${{top}}$, ${{middle}}$ ve ${{bottom}}$;
        `b2` ise ${{bias}}$. Feed-forward ağının kalan adımlarını tamamla.
    text:
      en: The output is (____, ____).
      tr: Çıktı (____, ____) olur.
    answers: [{number: '{{out0}}'}, {number: '{{out1}}'}]
    hints:
      - en: Cut first. Which row of `w2` then plays no part?
        tr: Önce kırp. Kırptıktan sonra `w2`'nin hangi satırı hesaba hiç girmiyor?
    explanation:
      en: >-
        ReLU leaves ${{cut}}$, and ${{first}} \cdot {{top}} + {{last}} \cdot {{bottom}} + {{bias}} = {{output}}$. Only
        the hidden row is cut, so the output can be negative.
      tr: >-
        ReLU'dan sonra ${{cut}}$ kalır; ${{first}} \cdot {{top}} + {{last}} \cdot {{bottom}} + {{bias}} = {{output}}$.
        Yalnızca gizli satır kırpıldığı için çıktı negatif olabilir.

  - id: feed-forward
    type: code
    provides: [feed_forward]
    prompt:
      en: |
        Write `feed_forward(x, p)`: widen, cut with ReLU, and narrow. `np.maximum(a, 0)` compares
        every entry of `a` with 0 and keeps the larger one.

        | Array | Shape |
        |---|---|
        | `x`, and the result | `(n, d)`; `n` may be 1 |
        | `p["w1"]`, `p["b1"]` | `(d, hidden)`, `(hidden,)` |
        | `p["w2"]`, `p["b2"]` | `(hidden, d)`, `(d,)` |

        Project as `rows @ w`. Add no residual here. Do not round, and leave the arguments unchanged.
      tr: |
        `feed_forward(x, p)` fonksiyonunu yaz: genişlet, ReLU ile kırp, daralt. `np.maximum(a, 0)`,
        `a`'nın her elemanını 0 ile karşılaştırır ve büyük olanı alır.

        | Dizi | Şekil |
        |---|---|
        | `x` ve sonuç | `(n, d)`; `n` 1 de olabilir |
        | `p["w1"]`, `p["b1"]` | `(d, hidden)`, `(hidden,)` |
        | `p["w2"]`, `p["b2"]` | `(hidden, d)`, `(d,)` |

        Projeksiyonu `satırlar @ w` biçiminde al. Burada residual ekleme. Yuvarlama yapma, argümanları
        değiştirme.
    starter:
      en: |
        import numpy as np

        def feed_forward(x, p):
            # Widen, cut, narrow.
            ...
      tr: |
        import numpy as np

        def feed_forward(x, p):
            # Genişlet, kırp, daralt.
            ...
    solution: |
      import numpy as np

      def feed_forward(x, p):
          hidden = np.maximum(x @ p["w1"] + p["b1"], 0)
          return hidden @ p["w2"] + p["b2"]
    tests:
      - name: {en: The worked example, tr: Dersteki örnek}
        setup: |
          x = np.array([[1.0, 2.0]])
          p = {
              "w1": np.array([[1.0, -1.0, 0.0], [1.0, 0.0, 2.0]]), "b1": np.array([0.0, -1.0, -3.0]),
              "w2": np.array([[1.0, 0.0], [2.0, 1.0], [-1.0, 1.0]]), "b2": np.array([0.0, -2.0]),
          }
        call: &ff feed_forward(x, p)
        unchanged: [x, p]
      - name: {en: Several tokens, tr: Birkaç token}
        hidden: true
        setup: |
          x = rng.normal(size=(3, 4))
          p = {k: rng.normal(size=s) for k, s in dict(w1=(4, 7), b1=7, w2=(7, 4), b2=4).items()}
        call: *ff
        unchanged: [x, p]
      - name: {en: Every matrix square, tr: Bütün matrisler kare}
        hidden: true
        setup: |
          x = rng.normal(size=(5, 5))
          p = {k: rng.normal(size=s) for k, s in dict(w1=(5, 5), b1=5, w2=(5, 5), b2=5).items()}
        call: *ff
      - name: {en: "Whole numbers, with biases that are not whole", tr: Tam sayılar ve tam sayı olmayan bias'lar}
        setup: |
          x = np.array([[1, 2], [-2, 1]])
          p = {
              "w1": np.array([[1, -1, 0], [1, 0, 2]]), "b1": np.array([0.5, -1.5, -0.25]),
              "w2": np.array([[1, 0], [2, 1], [-1, 1]]), "b2": np.array([0.25, -2.5]),
          }
        call: feed_forward(x, p)
        unchanged: [x, p]
    mistakes:
      - id: missing-activation
        replace: ['np.maximum(x @ p["w1"] + p["b1"], 0)', 'x @ p["w1"] + p["b1"]']
        say:
          en: Your hidden row keeps its negative entries. Cut them to 0 between the two projections.
          tr: Gizli satırdaki negatif elemanlar duruyor. İki projeksiyonun arasında onları sıfırla.
      - id: bias-after-relu
        replace: ['np.maximum(x @ p["w1"] + p["b1"], 0)', 'np.maximum(x @ p["w1"], 0) + p["b1"]']
        say:
          en: You add `b1` after the cut. It comes before, where it decides how easily a detector speaks up.
          tr: "`b1`'i kırptıktan sonra ekliyorsun. Önce eklenmeli; algılayıcının eşiğini o belirler."
      - id: output-cut
        replace: ['return hidden @ p["w2"] + p["b2"]', 'return np.maximum(hidden @ p["w2"] + p["b2"], 0)']
        say:
          en: You cut the output as well. ReLU acts only on the hidden row.
          tr: Çıktıyı da kırpıyorsun. ReLU yalnızca gizli satıra uygulanır.
      - id: last-bias-unused
        replace: [' + p["b2"]', ""]
        say:
          en: The second projection has a bias too. Add `p["b2"]`.
          tr: İkinci projeksiyonun da bir bias'ı var. `p["b2"]`'yi ekle.
    hints:
      - en: You need no loop. `x @ w` projects all the rows at once.
        tr: Döngüye gerek yok. `x @ w` bütün satırların projeksiyonunu bir kerede alır.
      - en: The shapes go from `(n, d)` to `(n, hidden)` and back. Each projection is followed by its bias.
        tr: Şekil `(n, d)`'den `(n, hidden)`'a çıkıp geri dönüyor. Her projeksiyonun ardından kendi bias'ı gelir.
      - en: The hidden rows are `np.maximum(x @ p["w1"] + p["b1"], 0)`. One projection and one bias remain.
        tr: Gizli satırlar `np.maximum(x @ p["w1"] + p["b1"], 0)` olur. Geriye bir projeksiyonla bir bias kalıyor.
    explanation:
      en: >-
        No learned array has `n` in its shape. The same network is applied to every token, so it serves
        a sentence of any length.
      tr: >-
        Öğrenilen dizilerin hiçbirinin şeklinde `n` geçmiyor. Her token'a aynı ağ uygulandığı için
        cümlenin uzunluğu fark etmez.

  - id: who-mixes-rows
    type: choice
    prompt:
      en: You change only the first row of `x`. In which of these can the **last** row of the result change?
      tr: "`x`'in yalnızca ilk satırını değiştiriyorsun. Bunların hangisinde sonucun **son** satırı değişebilir?"
    options:
      - {id: attention, text: {en: Self-attention, tr: Self-attention}, correct: true}
      - id: norm
        text: {en: Layer norm, tr: Layer norm}
        feedback:
          en: Its mean and variance are taken along one row, never down a column.
          tr: Ortalama ve varyans sütun boyunca değil, tek bir satır boyunca hesaplanır.
      - id: ff
        text: {en: The feed-forward network, tr: Feed-forward ağı}
        feedback:
          en: All rows share its matrices, but each row of `x @ w` is made from one row of `x`.
          tr: Matrisleri bütün satırlarda ortaktır, ama `x @ w` çarpımının her satırı `x`'in tek bir satırından gelir.
      - id: residual
        text: {en: The addition in a residual connection, tr: Residual bağlantıdaki toplama}
        feedback:
          en: The addition pairs the first row with the first, and the last with the last.
          tr: Toplamada ilk satır ilk satırla, son satır son satırla eşleşir.
    hints:
      - en: Which of them would give another result for a token if the rest of the sentence were gone?
        tr: Cümlenin geri kalanı silinseydi hangisi aynı token için başka bir sonuç verirdi?
    explanation:
      en: >-
        Attention is the only place where tokens meet. That is why a mask on attention is enough to
        keep a token's future from it in the whole block.
      tr: >-
        Token'ların buluştuğu tek yer attention'dır. Bu yüzden bir token'dan geleceği bütün blok boyunca
        saklamak için yalnızca attention'ı maskelemek yeter.

  - text:
      en: |
        ## Where the norm goes

        A block has two sublayers: self-attention, then feed-forward. Each gets its own residual and
        its own layer norm. There are two usual places for that norm:

        | Name | One sublayer |
        |---|---|
        | **Post-norm** | $\text{norm}(x + \text{sublayer}(x))$ |
        | **Pre-norm** | $x + \text{sublayer}(\text{norm}(x))$ |

        Post-norm, the design of the first transformer, normalises the sum. Pre-norm normalises only
        the copy that the sublayer reads, so `x` itself travels through the whole stack with nothing
        but additions on its way. That tends to make deep models easier to train, and most newer ones
        use it. Since the running sum is never normalised, such a model has one more layer norm after
        its last block.
      tr: |
        ## Norm nereye konur?

        Blokta iki alt katman vardır: önce self-attention, sonra feed-forward. Her birinin kendi residual
        bağlantısı ve kendi layer norm'u olur. Norm için iki yaygın yer var:

        | Adı | Bir alt katman |
        |---|---|
        | **Post-norm** | $\text{norm}(x + \text{alt katman}(x))$ |
        | **Pre-norm** | $x + \text{alt katman}(\text{norm}(x))$ |

        İlk transformer'da kullanılan post-norm, toplamı normalize eder. Pre-norm ise yalnızca alt katmanın
        okuduğu kopyayı normalize eder; `x`'in kendisi bütün blokları, toplamadan başka bir işleme uğramadan
        geçer. Bu, derin modellerin eğitimini genellikle kolaylaştırdığı için yeni modellerin çoğu pre-norm
        kullanır. Biriken toplam hiç normalize edilmediğinden, böyle bir modelde son bloğun ardına bir
        layer norm daha konur.

  - figure: block
    data:
      sublayers: [self-attention, feed-forward]
      norm: pre
      tokens: 3
      width: 8
      heads: 2
      hidden: 32
      caption:
        en: >-
          Step through the block, and watch where the shape changes and where it comes back. Then switch
          to post-norm, and see what moves. The sizes are small ones, chosen for illustration.
        tr: >-
          Blokta adım adım ilerle; şeklin nerede değiştiğine, nerede eski hâline döndüğüne bak. Sonra
          post-norm'a geçip neyin yer değiştirdiğini gör. Eksen uzunlukları örnek olsun diye küçük seçildi.

  - id: block-stage-shapes
    type: match
    params:
      n: rng.integers(3, 10)
      heads: rng.integers(2, 5)
      _width: rng.integers(4, 9)
      d: heads * _width
      hidden: 4 * d
    require:
      - len({n, heads, _width, d}) == 4
    variants: 16
    example: {n: 5, heads: 3, _width: 4}
    prompt:
      en: A block gets {{n}} tokens of width {{d}}. It has {{heads}} heads, and a hidden width of {{hidden}}. Match each array to its shape.
      tr: Bir bloğa genişliği {{d}} olan {{n}} token giriyor. Blokta {{heads}} head var, gizli genişlik {{hidden}}. Her diziyi şekliyle eşleştir.
    pairs:
      - [{id: hidden, text: {en: The rows just after ReLU, tr: ReLU'dan hemen sonraki satırlar}}, {id: wide, text: "`({{n}}, {{hidden}})`"}]
      - [{id: output, text: {en: The block's output, tr: Bloğun çıktısı}}, {id: rows, text: "`({{n}}, {{d}})`"}]
      - [{id: gain, text: {en: The gain of a layer norm, tr: Bir layer norm'un çarpanı}}, {id: row, text: "`({{d}},)`"}]
      - [{id: w2, text: "`w2`"}, {id: narrowing, text: "`({{hidden}}, {{d}})`"}]
    distractors:
      - {id: tokens, text: "`({{n}},)`"}
      - {id: widening, text: "`({{d}}, {{hidden}})`"}
    hints:
      - en: Arrays that the model learns cannot depend on the number of tokens.
        tr: Modelin öğrendiği diziler token sayısına bağlı olamaz.
    explanation:
      en: >-
        The rows widen to {{hidden}} inside the feed-forward network, and `w2` takes them from {{hidden}} back to
        {{d}}. The output has the shape of the input, so one block can feed the next.
      tr: >-
        Satırlar feed-forward ağının içinde {{hidden}} elemana genişler, `w2` onları yeniden {{d}} elemana indirir.
        Çıktının şekli girdininkiyle aynı olduğu için bir blok ötekini besleyebilir.

  - id: pre-norm-steps
    type: order
    prompt:
      en: Build a **pre-norm** block from these lines of pseudocode. Two of them do not belong.
      tr: Bu sözde kod satırlarıyla **pre-norm** bir blok kur. İki satır bu bloğa ait değil.
    lines:
      - {id: norm1, text: "`a = norm1(x)`"}
      - {id: attend, text: "`x = x + attention(a)`"}
      - {id: norm2, text: "`b = norm2(x)`"}
      - {id: ff, text: "`x = x + feed_forward(b)`"}
    distractors:
      - {id: add-normed, text: "`x = a + attention(a)`"}
      - {id: replace, text: "`x = feed_forward(b)`"}
    hints:
      - en: The feed-forward network should see what attention has collected. When must its copy be made?
        tr: Feed-forward ağı, attention'ın topladıklarını görmeli. Öyleyse okuyacağı kopya ne zaman alınmalı?
    explanation:
      en: >-
        Twice over: make a normalised copy, let the sublayer read it, and add the result to `x`.
        Adding to the copy, or not adding at all, would break the straight path of `x`.
      tr: >-
        Aynı şey iki kez yapılır: normalize bir kopya al, alt katmana okut, sonucu `x`'e ekle. Sonucu
        kopyaya eklemek de hiç eklememek de `x`'in kesintisiz yolunu bozar.

  - id: pre-norm-block
    type: code
    uses: [multi_head, layer_norm, feed_forward]
    provides: [block]
    prompt:
      en: |
        Write `block(x, p, heads, allowed)`, a **pre-norm** block: self-attention, then feed-forward,
        each with its residual. The model at the end of this course is made of these.

        | Your function | Its dictionary |
        |---|---|
        | `layer_norm(x, p)`, before attention | `p["norm1"]` |
        | `multi_head(x, source, p, heads, allowed)` | `p["attention"]` |
        | `layer_norm(x, p)`, before feed-forward | `p["norm2"]` |
        | `feed_forward(x, p)` | `p["ff"]` |

        `x` and the result have shape `(n, d)`, and `n` may be 1. Queries, keys and values all come
        from the normalised rows. `allowed` is an `(n, n)` mask, `True` where a token may look; pass it
        on as it is. Add no norm at the end, do not round, and leave the arguments unchanged.
      tr: |
        **Pre-norm** bir blok olan `block(x, p, heads, allowed)` fonksiyonunu yaz: önce self-attention,
        sonra feed-forward; ikisi de residual bağlantılı. Kursun sonunda kuracağın model bu bloklardan oluşacak.

        | Senin fonksiyonun | Sözlüğü |
        |---|---|
        | Attention'dan önce `layer_norm(x, p)` | `p["norm1"]` |
        | `multi_head(x, source, p, heads, allowed)` | `p["attention"]` |
        | Feed-forward'dan önce `layer_norm(x, p)` | `p["norm2"]` |
        | `feed_forward(x, p)` | `p["ff"]` |

        `x` de sonuç da `(n, d)` şeklinde; `n` 1 de olabilir. Query, key ve value'ların hepsi normalize
        edilmiş satırlardan gelir. `allowed`, bakılabilen yerlerde `True` olan `(n, n)` şeklinde bir maske;
        onu olduğu gibi aktar. Sona ayrıca norm ekleme, yuvarlama yapma, argümanları değiştirme.
    starter:
      en: |
        import numpy as np

        def block(x, p, heads, allowed):
            # Your multi_head, layer_norm and feed_forward
            # are ready to be called.
            ...
      tr: |
        import numpy as np

        def block(x, p, heads, allowed):
            # Yazdığın multi_head, layer_norm ve feed_forward hazır;
            # doğrudan çağırabilirsin.
            ...
    solution: |
      import numpy as np

      def block(x, p, heads, allowed):
          a = layer_norm(x, p["norm1"])
          x = x + multi_head(a, a, p["attention"], heads, allowed)
          b = layer_norm(x, p["norm2"])
          return x + feed_forward(b, p["ff"])
    tests:
      - name: {en: Three tokens under a causal mask, tr: Nedensel maskeyle üç token}
        setup: |
          x, allowed = rng.uniform(-1.5, 1.5, size=(3, 4)).round(1), np.tri(3, dtype=bool)
          norm = dict(gain=4, bias=4)
          shapes = dict(norm1=norm, norm2=norm, ff=dict(w1=(4, 6), b1=6, w2=(6, 4), b2=4))
          shapes["attention"] = dict.fromkeys(["w_q", "w_k", "w_v", "w_o"], (4, 4))
          p = {part: {k: rng.uniform(-1, 1, size=s).round(1) for k, s in sizes.items()} for part, sizes in shapes.items()}
        call: block(x, p, 2, allowed)
        unchanged: [x, p, allowed]
      - name: {en: Another mask and three heads, tr: Başka bir maske ve üç head}
        hidden: true
        setup: |
          x, allowed = rng.normal(size=(6, 6)), (rng.random((6, 6)) < 0.6) | np.eye(6, dtype=bool)
          norm = dict(gain=6, bias=6)
          shapes = dict(norm1=norm, norm2=norm, ff=dict(w1=(6, 9), b1=9, w2=(9, 6), b2=6))
          shapes["attention"] = dict.fromkeys(["w_q", "w_k", "w_v", "w_o"], (6, 6))
          p = {part: {k: rng.uniform(-1, 1, size=s) for k, s in sizes.items()} for part, sizes in shapes.items()}
        call: block(x, p, 3, allowed)
      - name: {en: A single token, tr: Tek bir token}
        hidden: true
        setup: |
          x, allowed = rng.normal(size=(1, 4)), np.ones((1, 1), dtype=bool)
          norm = dict(gain=4, bias=4)
          shapes = dict(norm1=norm, norm2=norm, ff=dict(w1=(4, 7), b1=7, w2=(7, 4), b2=4))
          shapes["attention"] = dict.fromkeys(["w_q", "w_k", "w_v", "w_o"], (4, 4))
          p = {part: {k: rng.uniform(-1, 1, size=s) for k, s in sizes.items()} for part, sizes in shapes.items()}
        call: block(x, p, 1, allowed)
      - name: {en: "Whole numbers, and a row with nothing allowed", tr: Tam sayılar ve hiçbir yere bakamayan bir satır}
        setup: |
          x, allowed = np.array([[1, 0, -2, 1], [0, 2, 1, -1], [3, -1, 0, 1]]), np.tri(3, k=-1, dtype=bool)
          norm = dict(gain=4, bias=4)
          shapes = dict(norm1=norm, norm2=norm, ff=dict(w1=(4, 6), b1=6, w2=(6, 4), b2=4))
          shapes["attention"] = dict.fromkeys(["w_q", "w_k", "w_v", "w_o"], (4, 4))
          p = {part: {k: rng.uniform(-1, 1, size=s).round(1) for k, s in sizes.items()} for part, sizes in shapes.items()}
        call: block(x, p, 2, allowed)
        unchanged: [x, p, allowed]
    mistakes:
      - id: missing-residual
        replace: ["x + ", ""]
        say:
          en: Each sublayer's output replaces `x`. Add it to `x` instead.
          tr: Alt katmanların çıktısı `x`'in yerine geçiyor. Çıktıyı `x`'e eklemelisin.
      - id: norm-order
        replace:
          - &pre-norm |-
            a = layer_norm(x, p["norm1"])
                x = x + multi_head(a, a, p["attention"], heads, allowed)
                b = layer_norm(x, p["norm2"])
                return x + feed_forward(b, p["ff"])
          - |-
            x = layer_norm(x + multi_head(x, x, p["attention"], heads, allowed), p["norm1"])
                return layer_norm(x + feed_forward(x, p["ff"]), p["norm2"])
        say:
          en: You normalise the sums, which is post-norm. Here the norm goes on what each sublayer reads.
          tr: Toplamları normalize ediyorsun; bu post-norm olur. Burada norm, alt katmanın okuduğu satırlara uygulanır.
      - id: residual-from-normalised
        replace:
          - *pre-norm
          - |-
            x = layer_norm(x, p["norm1"])
                x = x + multi_head(x, x, p["attention"], heads, allowed)
                x = layer_norm(x, p["norm2"])
                return x + feed_forward(x, p["ff"])
        say:
          en: You add each output to the normalised rows. Give those a name of their own, and add to `x` as it was.
          tr: Çıktıları normalize edilmiş satırlara ekliyorsun. O satırlara ayrı bir ad ver; çıktıyı `x`'in norm'dan önceki hâline ekle.
      - id: source-not-normalised
        replace: ["multi_head(a, a,", "multi_head(a, x,"]
        say:
          en: Only your queries come from the normalised rows. Pass those rows as `source` too.
          tr: Yalnızca query'ler normalize edilmiş satırlardan geliyor. `source` olarak da aynı satırları ver.
      - id: one-norm-twice
        replace: ['p["norm2"]', 'p["norm1"]']
        say:
          en: You use `p["norm1"]` twice. The feed-forward sublayer has its own gain and bias.
          tr: İki yerde de `p["norm1"]` kullanıyorsun. Feed-forward alt katmanının çarpanı ve bias'ı ayrıdır.
    hints:
      - en: The four lines that you put in order are the plan. Each call now needs its own part of `p`.
        tr: Sıraya dizdiğin dört satır planın olsun. Şimdi her çağrıya `p`'nin ilgili parçasını vermen gerekiyor.
      - en: In self-attention, `multi_head` gets the same rows twice. Write `x = x + ...`, since `x += ...` would change the caller's array.
        tr: Self-attention'da `multi_head` aynı satırları iki kez alır. `x = x + ...` yaz; `x += ...` sana verilen diziyi değiştirir.
      - en: After `a = layer_norm(x, p["norm1"])` comes `x = x + multi_head(a, a, p["attention"], heads, allowed)`. The second half has the same form.
        tr: '`a = layer_norm(x, p["norm1"])` satırını `x = x + multi_head(a, a, p["attention"], heads, allowed)` izler. İkinci yarı da aynı kalıptadır.'
    explanation:
      en: >-
        The result is the input plus two additions: what attention collected, and what the feed-forward
        network made of it. The block does not care which mask it gets; with a causal one, it is the block
        of a model that writes text.
      tr: >-
        Sonuç, girdinin üstüne yapılmış iki eklemeden oluşur: attention'ın topladıkları ve feed-forward
        ağının bunlardan çıkardıkları. Blok her maskeyle çalışır; nedensel maske verirsen metin yazan bir
        modelin bloğu olur.

  - text:
      en: |
        ## Check yourself

        You now have a block that takes `(n, d)` and gives `(n, d)`, so you can stack twelve of them
        after all. Without looking back, can you:

        - say what a residual connection saves, and what it makes grow?
        - normalise the row $(2, 8)$ by hand, and say what $\varepsilon$ is for?
        - explain why the feed-forward network needs its ReLU?
        - name the one place in a block where tokens affect each other?
        - write one sublayer in pre-norm and in post-norm?

        ## Further reading

        PyTorch's [LayerNorm](https://docs.pytorch.org/docs/stable/generated/torch.nn.LayerNorm.html)
        has the formula that you wrote, with the gain called $\gamma$ and the bias $\beta$. Its
        [TransformerEncoderLayer](https://pytorch.org/docs/1.12/generated/torch.nn.TransformerEncoderLayer.html)
        is a whole block: `dim_feedforward` is the hidden width, and `norm_first` chooses pre-norm.
      tr: |
        ## Kendini yokla

        Artık `(n, d)` alıp `(n, d)` veren bir bloğun var; yani on iki tanesini gerçekten üst üste
        koyabilirsin. Geri dönüp bakmadan yanıtlayabilir misin?

        - Residual bağlantı neyi korur, neyin büyümesine yol açar?
        - $(2, 8)$ satırı normalize edilince ne olur? $\varepsilon$ ne işe yarar?
        - Feed-forward ağında ReLU neden gereklidir?
        - Blokta token'ların birbirini etkilediği tek yer neresidir?
        - Bir alt katman pre-norm'da nasıl, post-norm'da nasıl yazılır?

        ## Meraklısına

        PyTorch'un [LayerNorm](https://docs.pytorch.org/docs/stable/generated/torch.nn.LayerNorm.html)
        sayfasında (İngilizce) yazdığın formülü bulacaksın; orada çarpanın adı $\gamma$, bias'ın adı $\beta$.
        [TransformerEncoderLayer](https://pytorch.org/docs/1.12/generated/torch.nn.TransformerEncoderLayer.html)
        ise bloğun tamamıdır: `dim_feedforward` gizli genişliği belirler, `norm_first` pre-norm'u seçer.
