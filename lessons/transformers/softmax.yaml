format: 1
id: softmax
language: en
title: {en: "Softmax: from scores to probabilities", tr: "Softmax: skorlardan olasılıklara"}
summary:
  en: Turn any scores into probabilities, keep the calculation from overflowing, and steer it with a temperature.
  tr: Skorları olasılığa çevir, hesabın taşmasını önle ve sonucu sıcaklıkla ayarla.
steps:
  - text:
      en: |
        A model has read *The cat slept on the* and must choose the next token. It gives each
        candidate a score:

        | Token | sofa | bed | floor | roof |
        |---|---|---|---|---|
        | Score | 2.8 | 1.9 | 1.5 | 0.8 |

        Clearly it likes *sofa* best. **But how sure is it? Would it say *sofa* nine times out of
        ten, or only half of the time?**

        ## Scores are not probabilities

        Raw scores like these are called **logits**. They come out of dot products, so they can be
        any numbers at all: large, small or negative.

        **Probabilities** have to obey two rules. None is negative, and together they add up to 1.
        We also want them to respect the model's opinion: a higher logit should get a higher
        probability.

        The obvious idea is to divide each logit by the total. Ours add up to 7, which gives
        *sofa* $2.8 / 7 = 0.4$. That looks fine, but let's test the idea before we trust it.
      tr: |
        Bir model *Kedi bütün gün* sözlerini okumuş, sıradaki token'ı seçecek. Her adaya bir skor
        veriyor:

        | Token | koltukta | bahçede | balkonda | çatıda |
        |---|---|---|---|---|
        | Skor | 2.8 | 1.9 | 1.5 | 0.8 |

        Gönlünün *koltukta* sözcüğünde olduğu belli. **Peki ne kadar emin? On denemenin dokuzunda mı
        *koltukta* der, yoksa ancak yarısında mı?**

        ## Skor başka, olasılık başka

        Böyle ham skorlara **logit** denir. Logit'ler iç çarpımlardan çıktığı için her değeri
        alabilir: büyük de olabilirler, küçük de, negatif de.

        **Olasılıkların** ise iki kuralı vardır: hiçbiri negatif olamaz ve toplamları 1 eder. Bir de
        modelin tercihi bozulmasın isteriz: logit'i büyük olanın olasılığı da büyük olmalı.

        Akla ilk gelen, her logit'i toplama bölmek. Bizim logit'lerin toplamı 7; buna göre *koltukta*
        için $2.8 / 7 = 0.4$ çıkar. Fena görünmüyor, ama bu yönteme güvenmeden önce onu bir sınayalım.

  - id: divide-logits-by-total
    type: choice
    prompt:
      en: Try the idea on the logits $(3, 1, -2)$, dividing each by their total. What goes wrong?
      tr: Yöntemi $(3, 1, -2)$ logit'lerinde dene; her birini toplama böl. Ne ters gidiyor?
    options:
      - id: negative
        text: {en: One result is negative, tr: Sonuçlardan biri negatif çıkıyor}
        correct: true
      - id: total
        text: {en: The results do not add up to 1, tr: Sonuçların toplamı 1 etmiyor}
        feedback:
          en: "They do: $1.5 + 0.5 - 1 = 1$. Dividing by the total takes care of that rule. Check the other one."
          tr: "Ediyor: $1.5 + 0.5 - 1 = 1$. Toplama bölmek bu kuralı sağlar. Öteki kurala bak."
      - id: order
        text: {en: The favourite is no longer in first place, tr: En güçlü aday birinciliği kaybediyor}
        feedback:
          en: The total is 2, and dividing by a positive number keeps the order. Write out all three results.
          tr: Toplam 2; pozitif bir sayıya bölmek sıralamayı bozmaz. Üç sonucu da yazıp bak.
    hints:
      - en: The total is $3 + 1 - 2$. Do the three divisions, and hold the results against the two rules.
        tr: Toplam $3 + 1 - 2$. Üç bölmeyi de yap, çıkanları iki kuralla karşılaştır.
    explanation:
      en: >-
        The results are $(1.5, 0.5, -1)$, and nothing happens with a probability of $-1$. With the
        logits $(1, -1)$ we would even divide by zero. The numbers must be made positive first.
      tr: >-
        Sonuç $(1.5, 0.5, -1)$ çıkar; oysa $-1$ diye bir olasılık yoktur. Logit'ler $(1, -1)$ olsaydı
        sıfıra bölmek zorunda bile kalırdık. Demek ki sayıları önce pozitif yapmak gerekiyor.

  - text:
      en: |
        ## First make them positive

        The **exponential** $e^{z}$ raises the number $e \approx 2.718$ to the power $z$. A negative
        power means dividing, so $e^{-1} = 1 / 2.718$:

        | $z$ | −2 | −1 | 0 | 1 | 2 |
        |---|---|---|---|---|---|
        | $e^{z}$ | 0.135 | 0.368 | 1 | 2.718 | 7.389 |

        The result is always positive, and a larger $z$ always gives a larger result. That is just
        what we need. So take the exponential of every logit, and only *then* divide by the total:

        | Token | Logit $z$ | $e^{z}$ | Divided by 29.84 |
        |---|---|---|---|
        | sofa | 2.8 | 16.44 | **0.551** |
        | bed | 1.9 | 6.69 | **0.224** |
        | floor | 1.5 | 4.48 | **0.150** |
        | roof | 0.8 | 2.23 | **0.075** |
        | Total | | 29.84 | 1 |

        There is our answer: *sofa* a little more than half of the time. These two steps are the
        **softmax**. Taking the maximum would give everything to the winner; this is a *soft*
        version, in which the others keep a share. For the logit at position $i$:

        $$
        \text{softmax}(z)_i = \frac{e^{z_i}}{e^{z_1} + e^{z_2} + \dots + e^{z_n}}
        $$
      tr: |
        ## Önce hepsini pozitif yap

        **Üstel fonksiyon** $e^{z}$ diye yazılır: taban $e \approx 2.718$ sayısı, üs de $z$ olur. Negatif üs bölmek
        demektir; örneğin $e^{-1} = 1 / 2.718$:

        | $z$ | −2 | −1 | 0 | 1 | 2 |
        |---|---|---|---|---|---|
        | $e^{z}$ | 0.135 | 0.368 | 1 | 2.718 | 7.389 |

        Sonuç hep pozitif; üstelik $z$ büyüdükçe o da büyüyor. Aradığımız tam da bu. Öyleyse önce her
        logit'in üstelini alalım, toplama *ondan sonra* bölelim:

        | Token | Logit $z$ | $e^{z}$ | 29.84'e bölümü |
        |---|---|---|---|
        | koltukta | 2.8 | 16.44 | **0.551** |
        | bahçede | 1.9 | 6.69 | **0.224** |
        | balkonda | 1.5 | 4.48 | **0.150** |
        | çatıda | 0.8 | 2.23 | **0.075** |
        | Toplam | | 29.84 | 1 |

        Yanıtı bulduk: model, denemelerin yarısından biraz fazlasında *koltukta* der. Bu iki adımın
        adı **softmax**, yani "yumuşak maksimum". Düpedüz en büyüğü seçseydik her şey birinciye
        giderdi; burada ötekiler de pay alıyor. $i$ numaralı logit için formül şöyle:

        $$
        \text{softmax}(z)_i = \frac{e^{z_i}}{e^{z_1} + e^{z_2} + \dots + e^{z_n}}
        $$

  - id: softmax-by-hand
    type: matrix
    params:
      logit: rng.choice([-1, 1, 2, 3])
      place: rng.integers(3)
      logits: tuple(logit if i == place else 0 for i in range(3))
      power: round(math.exp(logit), 3)
      powers: tuple(power if z else 1 for z in logits)
      total: power + 2
      result: tuple(round(p / total, 3) for p in powers)
      percent: round(200 / total)
    variants: 12
    example: {logit: 1, place: 0}
    prompt:
      en: >-
        Three tokens have the logits ${{logits}}$. Work out their softmax, to two decimals or more. You can take
        $e^{ {{logit}} } = {{power}}$.
      tr: >-
        Üç token'ın logit'leri ${{logits}}$. Softmax'ı en az iki ondalık basamakla hesapla. $e^{ {{logit}} }$ yerine
        `{{power}}` alabilirsin.
    answer: ['{{result}}']
    compare: {atol: 0.007}
    hints:
      - en: Take the three exponentials first. Careful, $e^{0}$ is not 0.
        tr: Önce üç üsteli bul. Dikkat, $e^{0}$ sıfır değildir.
      - en: The exponentials are ${{powers}}$. Divide each by their total.
        tr: Üsteller `{{powers}}`. Her birini bunların toplamına böl.
    explanation:
      en: >-
        ${{powers}} / {{total}} = {{result}}$. A logit of 0 does not mean "impossible": here the two zeros together
        get about {{percent}}%.
      tr: >-
        `{{powers}} / {{total}} = {{result}}`. Logit'in 0 olması "imkânsız" demek değildir: burada iki sıfırın toplam
        payı yaklaşık %{{percent}}.

  - text:
      en: |
        In numpy, `np.exp` takes the exponential of every entry of an array at once:

        ```python
        >>> z = np.array([-1.0, 0.0, 2.0])
        >>> print(np.exp(z))
        [0.36787944 1.         7.3890561 ]
        ```

        You already know the rest: `.sum()` adds up an array, and dividing an array by one number
        divides each of its entries.
      tr: |
        numpy'da `np.exp`, bir dizideki bütün elemanların üstelini tek seferde alır:

        ```python
        >>> z = np.array([-1.0, 0.0, 2.0])
        >>> print(np.exp(z))
        [0.36787944 1.         7.3890561 ]
        ```

        Gerisini zaten biliyorsun: `.sum()` dizinin elemanlarını toplar; bir diziyi tek bir sayıya
        bölünce de her elemanı o sayıya bölünür.

  - id: first-softmax
    type: code
    prompt:
      en: |
        Print the softmax of the vector `logits`, as one array and without rounding.

        Your program is also run with other vectors of small logits, so keep the name `logits`.
      tr: |
        `logits` vektörünün softmax'ını, yuvarlamadan, tek bir dizi olarak yazdır.

        Programın, küçük logit'lerden oluşan başka vektörlerle de çalıştırılacak; bu yüzden `logits`
        adını değiştirme.
    starter:
      en: |
        import numpy as np

        logits = np.array([2.8, 1.9, 1.5, 0.8])

        # Print the probabilities.
      tr: |
        import numpy as np

        logits = np.array([2.8, 1.9, 1.5, 0.8])

        # Olasılıkları yazdır.
    solution: |
      import numpy as np

      logits = np.array([2.8, 1.9, 1.5, 0.8])

      e = np.exp(logits)
      print(e / e.sum())
    vary:
      logits: rng.uniform(-2, 2, size=rng.integers(5, 8)).round(2)
    mistakes:
      - id: no-exponential
        replace: ["np.exp(logits)", logits]
        say:
          en: You divide the logits themselves by their total. Take their exponentials first.
          tr: Logit'leri doğrudan toplamlarına bölüyorsun. Önce üstellerini al.
      - id: total-of-logits
        replace: ["e.sum()", "logits.sum()"]
        say:
          en: You divide by the total of the logits. To add up to 1, the exponentials need their own total.
          tr: Logit'lerin toplamına bölüyorsun. Sonucun 1 etmesi için üstelleri kendi toplamlarına bölmelisin.
      - id: not-divided
        replace: ["e / e.sum()", e]
        say:
          en: These are the exponentials. They are positive, but they do not add up to 1 yet.
          tr: Bunlar üsteller. Hepsi pozitif, ama toplamları henüz 1 etmiyor.
    hints:
      - en: "There are two steps: make the numbers positive, then make them add up to 1."
        tr: "İki adım var: sayıları pozitif yap, sonra toplamlarını 1'e getir."
      - en: Start with `e = np.exp(logits)`. Then divide `e` by its own sum, and print the result.
        tr: "`e = np.exp(logits)` ile başla. Sonra `e`'yi kendi toplamına bölüp yazdır."
    explanation:
      en: >-
        `e / e.sum()` gives the numbers that we worked out by hand, from 0.551 down to 0.075. The same
        two lines would serve a vocabulary of 50,000 tokens.
      tr: >-
        `e / e.sum()`, 0.551'den 0.075'e kadar elle bulduğumuz sayıları verir. Aynı iki satır, 50 bin
        token'lık bir söz dağarcığına da yeter.

  - text:
      en: |
        ## Only the gaps matter

        What if the model adds 1 to every logit? One more in the power is one more factor of $e$, so
        every exponential grows 2.718 times. But then so does their total, and the division undoes it:

        | Logits | Exponentials | Total | Softmax |
        |---|---|---|---|
        | (1, 0) | (2.718, 1) | 3.718 | (0.731, 0.269) |
        | (2, 1) | (7.389, 2.718) | 10.107 | (0.731, 0.269) |

        So a logit means nothing on its own. What counts is how far it is ahead of the others, or
        behind them. A token that leads another by 1 is always 2.718 times as likely.
      tr: |
        ## Önemli olan aradaki fark

        Model bütün logit'lere 1 eklerse ne olur? Üssü 1 artırmak, bir kez daha $e$ ile çarpmak
        demektir; yani her üstel 2.718 katına çıkar. Ama toplamları da aynı oranda büyür ve bölünce
        bu çarpan sadeleşir:

        | Logit'ler | Üsteller | Toplam | Softmax |
        |---|---|---|---|
        | (1, 0) | (2.718, 1) | 3.718 | (0.731, 0.269) |
        | (2, 1) | (7.389, 2.718) | 10.107 | (0.731, 0.269) |

        Demek ki bir logit tek başına bir şey söylemez; ötekilerin ne kadar önünde ya da gerisinde
        olduğuna bakılır. Rakibinin 1 önünde olan token'ın olasılığı, her zaman onunkinin 2.718 katıdır.

  - id: same-softmax
    type: choice
    params:
      lead: rng.integers(2, 5)
      gap: rng.integers(1, 4)
      low: rng.integers(0, 3)
      shift: rng.choice([10, 20, 30])
      top: low + gap + lead
      z: np.array([top, low + gap, low])
      raised: z + shift
      lowered: z - top
      doubled: 2 * z
      closer: raised + [0, 1, 1]
      double_lead: 2 * lead
      less_lead: lead - 1
    require:
      - lead != gap
    variants: 16
    example: {lead: 2, gap: 1, low: 0, shift: 10}
    prompt:
      en: Which logits have the same softmax as ${{z}}$? Tick all that do.
      tr: Hangi logit'lerin softmax'ı ${{z}}$ ile aynıdır? Uyanların hepsini işaretle.
    options:
      - {id: plus-ten, text: '${{raised}}$', correct: true}
      - {id: minus-three, text: '${{lowered}}$', correct: true}
      - id: doubled
        text: ${{doubled}}$
        feedback:
          en: Doubling keeps the ratios but widens the gaps. The leader is now {{double_lead}} ahead, not {{lead}}, and takes more.
          tr: İkiyle çarpmak oranları korur ama farkları açar. Birinci artık {{lead}} değil {{double_lead}} önde; payı da büyür.
      - id: same-order
        text: ${{closer}}$
        feedback:
          en: The order is the same, but that is not enough. Here the leader is only {{less_lead}} ahead, not {{lead}}.
          tr: Sıralama aynı, ama bu yetmez. Burada birinci {{lead}} değil, yalnızca {{less_lead}} önde.
    hints:
      - en: In ${{z}}$, how far is each logit behind the first? Look for the same distances.
        tr: ${{z}}$ içinde her logit birincinin ne kadar gerisinde? Aynı farkları ara.
    explanation:
      en: >-
        Adding {{shift}} to all three, or taking {{top}} off all three, leaves the gaps at {{lead}} and {{gap}}. It
        does no harm that logits turn negative on the way.
      tr: >-
        Üçüne birden {{shift}} eklesen de üçünden birden {{top}} çıkarsan da farklar {{lead}} ve {{gap}} olarak kalır.
        Bu arada logit'lerin negatife düşmesinin hiçbir sakıncası yoktur.

  - text:
      en: |
        ## When the numbers overflow

        By that rule, $(1000, 999, 998)$ has the same softmax as $(2, 1, 0)$. Your program disagrees:

        ```python
        >>> e = np.exp(np.array([1000.0, 999.0, 998.0]))
        >>> print(e)
        [inf inf inf]
        >>> print(e / e.sum())
        [nan nan nan]
        ```

        numpy's usual numbers end a little past $e^{709}$. Anything larger **overflows** and becomes
        `inf`, infinity. Infinity divided by infinity is `nan`, "not a number", and a `nan` spoils
        every sum and product that it gets into.

        The cure is the rule itself. We may shift all logits by the same amount, so shift them until
        the largest, `z.max()`, sits at 0. Ours become $(0, -1, -2)$, with the exponentials
        $(1, 0.368, 0.135)$ and the softmax $(0.665, 0.245, 0.090)$.

        Now no exponential is larger than 1, so nothing overflows. And one of them is exactly 1, so
        the total is never 0. This is called a **stable** softmax.
      tr: |
        ## Sayılar taşınca

        Bu kurala göre $(1000, 999, 998)$ ile $(2, 1, 0)$ aynı softmax'ı vermeli. Ama yazdığın program
        öyle demiyor:

        ```python
        >>> e = np.exp(np.array([1000.0, 999.0, 998.0]))
        >>> print(e)
        [inf inf inf]
        >>> print(e / e.sum())
        [nan nan nan]
        ```

        numpy'ın olağan sayıları $e^{709}$ değerinin biraz ötesinde biter. Daha büyüğü **taşar** ve
        `inf`, yani sonsuz olur. Sonsuzu sonsuza bölünce `nan` (*not a number*, "sayı değil") çıkar;
        `nan` da girdiği her toplamı, her çarpımı bozar.

        Çare yine aynı kuralda. Bütün logit'leri aynı miktarda kaydırabiliyorduk; öyleyse en büyüğünü,
        yani `z.max()` değerini hepsinden çıkaralım. Logit'lerimiz $(0, -1, -2)$, üstelleri
        $(1, 0.368, 0.135)$, softmax da $(0.665, 0.245, 0.090)$ olur.

        Artık hiçbir üstel 1'i geçmediği için taşma olmaz. İçlerinden biri tam 1 olduğu için toplam da
        hiçbir zaman 0 çıkmaz. Buna **kararlı** softmax denir.

  - id: stable-softmax-lines
    type: order
    prompt:
      en: Build a stable softmax of the vector `z`. Two of the lines do not belong.
      tr: "`z` vektörü için kararlı bir softmax kur. Satırlardan ikisi fazla."
    lines:
      - {id: top, text: '`top = z.max()`'}
      - {id: shift, text: '`shifted = z - top`'}
      - {id: exp, text: '`e = np.exp(shifted)`'}
      - {id: divide, text: '`p = e / e.sum()`'}
    distractors:
      - {id: scale, text: '`shifted = z / top`'}
      - {id: late-shift, text: '`e = np.exp(z) - top`'}
    hints:
      - en: Which change to the logits leaves their gaps as they are? And it has to come before the overflow.
        tr: Logit'lere ne yaparsan aralarındaki farklar bozulmaz? Üstelik bunu taşma olmadan önce yapmalısın.
    explanation:
      en: >-
        Dividing by the maximum would change the gaps, and so the probabilities. Subtracting it after
        `np.exp` comes too late: infinity minus 1000 is still infinity.
      tr: >-
        En büyüğe bölmek farkları, dolayısıyla olasılıkları değiştirirdi. `np.exp`'ten sonra çıkarmak ise
        iş işten geçtikten sonra olur: sonsuzdan 1000 çıkarsan yine sonsuz kalır.

  - text:
      en: |
        ## A softmax for every row

        A transformer makes a prediction at every token of a sentence, so its logits come as a matrix.
        Each row is a contest of its own, and needs its own maximum and its own total. `max` takes the
        same `axis` and `keepdims` as `sum`:

        ```python
        >>> z = np.array([[1000.0, 999.0, 998.0],
        ...               [   1.0,   3.0,   0.0]])
        >>> print(z.max(axis=-1, keepdims=True))
        [[1000.]
         [   3.]]
        ```

        One maximum for the whole matrix would not do. Take 1000 off the second row, and its
        exponentials are so tiny that they are all stored as 0. Then we divide 0 by 0: `nan` again.

        Since `axis=-1` means "the last axis", the same code works for a vector, a matrix or several
        matrices stacked up.

        One more case will matter later. To rule a token out, we set its logit to minus infinity,
        `-np.inf`. Its exponential is exactly 0, so the softmax of $(1, 0, -\infty)$ is
        $(0.731, 0.269, 0)$. This needs no extra code.
      tr: |
        ## Her satıra ayrı softmax

        Transformer, cümlenin her token'ında bir tahmin yapar; bu yüzden logit'ler bir matris hâlinde
        gelir. Her satır ayrı bir yarıştır: en büyüğü de toplamı da kendine aittir. `sum`'dan bildiğin
        `axis` ve `keepdims`, `max` için de geçerli:

        ```python
        >>> z = np.array([[1000.0, 999.0, 998.0],
        ...               [   1.0,   3.0,   0.0]])
        >>> print(z.max(axis=-1, keepdims=True))
        [[1000.]
         [   3.]]
        ```

        Bütün matris için tek bir en büyük değer kullanmak işe yaramaz. İkinci satırdan 1000 çıkarırsan
        üstelleri o kadar küçülür ki hepsi 0 diye saklanır. Sonra 0'ı 0'a böleriz: yine `nan`.

        `axis=-1` "son eksen" demek olduğundan aynı kod vektörde de, matriste de, üst üste konmuş
        matrislerde de çalışır.

        İleride işimize yarayacak bir durum daha var. Bir token'ı yarış dışı bırakmak için logit'ini
        eksi sonsuz, yani `-np.inf` yaparız. Bunun üsteli tam 0'dır; dolayısıyla $(1, 0, -\infty)$
        logit'lerinin softmax'ı $(0.731, 0.269, 0)$ olur. Bunun için ayrıca kod yazman gerekmez.

  - id: stable-softmax
    type: code
    provides: [softmax]
    prompt:
      en: |
        Write `softmax(z)`. It goes into your library, and you will use it until the end of the course.

        - `z` is a numpy array with 1, 2 or 3 axes. Take the softmax along the **last** axis, and return
          an array of the same shape.
        - Logits may be as large as 1000 or as low as −1000, and rows may be far apart from each other.
        - Some entries may be `-np.inf`, but never a whole row. They get the probability 0.

        Do not round, and leave `z` unchanged.
      tr: |
        `softmax(z)` fonksiyonunu yaz. Bu fonksiyon kitaplığına eklenecek; kursun sonuna kadar onu
        kullanacaksın.

        - `z`, 1, 2 ya da 3 eksenli bir numpy dizisi. Softmax'ı **son** eksen boyunca al ve aynı şekle sahip
          bir dizi döndür.
        - Logit'ler 1000 kadar büyük, −1000 kadar küçük olabilir; satırlar birbirinden çok uzak olabilir.
        - Bazı elemanlar `-np.inf` olabilir, ama bir satırın tamamı olmaz. Bunların olasılığı 0 çıkmalı.

        Yuvarlama yapma, `z`'yi de değiştirme.
    starter:
      en: |
        import numpy as np

        def softmax(z):
            # Shift each row, take the exponentials,
            # and make each row add up to 1.
            ...
      tr: |
        import numpy as np

        def softmax(z):
            # Her satırı kaydır, üstelleri al
            # ve her satırın toplamını 1'e getir.
            ...
    solution: |
      import numpy as np

      def softmax(z):
          shifted = z - z.max(axis=-1, keepdims=True)
          e = np.exp(shifted)
          return e / e.sum(axis=-1, keepdims=True)
    tests:
      - name: {en: One vector, tr: Tek bir vektör}
        setup: z = np.array([2.8, 1.9, 1.5, 0.8])
        call: softmax(z)
        unchanged: [z]
      - name: {en: A square matrix with one token ruled out, tr: Bir token'ı yarış dışı kalmış kare matris}
        setup: z = np.array([[1.0, 0.0, -np.inf], [0.5, 2.0, 1.0], [-1.0, 0.0, 0.5]])
        call: softmax(z)
        unchanged: [z]
      - name: {en: A row near 1000 and a row near 0, tr: "Bir satır 1000, öteki 0 dolayında"}
        setup: z = np.array([[1000.0, 999.0, 998.0], [1.0, 3.0, 0.0]])
        call: softmax(z)
      - name: {en: "Three axes, with rows far apart and some -inf", tr: "Üç eksen, birbirinden uzak satırlar ve yer yer -inf"}
        hidden: true
        setup: |
          z = rng.normal(size=(2, 3, 5)) + np.array([[997.0], [0.0], [-997.0]])
          z[0, :, 3:] = -np.inf
          z[1, 1, :4] = -np.inf
        call: softmax(z)
        unchanged: [z]
      - name: {en: "A vector of large logits, with one -inf", tr: "Büyük logit'lerden ve bir -inf'ten oluşan vektör"}
        hidden: true
        setup: |
          z = rng.normal(size=6) + 997
          z[rng.integers(6)] = -np.inf
          z[np.argsort(z)[1]] = -1000
        call: softmax(z)
      - name: {en: Whole numbers, tr: Tam sayılar}
        setup: z = np.array([[2, 0, 1], [-1, 3, 3]])
        call: softmax(z)
        unchanged: [z]
        compare: {types: strict}
      - name: {en: "One row, one entry, and logits near −1000", tr: "Tek satır, tek eleman ve −1000'e yakın logit'ler"}
        hidden: true
        setup: z = rng.normal(size=(1, 4)) - 997
        call: (softmax(z), softmax(z[0]), softmax(z.T), softmax(z[None]))
        unchanged: [z]
    mistakes:
      - id: missing-max-subtraction
        replace: ["z - z.max(axis=-1, keepdims=True)", z]
        say:
          en: Small logits work, but `np.exp(1000)` overflows. Take each row's maximum off before `np.exp`.
          tr: Küçük logit'lerde sorun yok, ama `np.exp(1000)` taşar. `np.exp`'ten önce her satırdan en büyüğünü çıkar.
      - id: one-maximum
        replace: ["z.max(axis=-1, keepdims=True)", "z.max()"]
        say:
          en: >-
            You take one maximum off the whole array. A row that lies far under it turns into zeros, and
            then into `nan`. Each row needs its own maximum.
          tr: >-
            Bütün diziden tek bir en büyük değer çıkarıyorsun. Onun çok altında kalan bir satır önce
            sıfırlara, sonra `nan`'a dönüşüyor. Her satırdan kendi en büyüğünü çıkar.
      - id: one-total
        replace: ["e.sum(axis=-1, keepdims=True)", "e.sum()"]
        say:
          en: Your whole array adds up to 1, but each row should. Give the sum an axis.
          tr: Dizinin tamamının toplamı 1 ediyor; oysa her satırınki ayrı ayrı 1 etmeli. Toplama bir eksen ver.
      - id: missing-keepdims
        replace: [", keepdims=True", ""]
        say:
          en: >-
            Without `keepdims=True`, the rows' maxima and totals line up with the columns. Keep the axis,
            so that each one meets its own row.
          tr: >-
            `keepdims=True` olmayınca satırların en büyükleri ve toplamları sütunlarla eşleşir. Ekseni
            koru ki her biri kendi satırına denk gelsin.
      - id: axis-one
        replace: ["axis=-1", "axis=1"]
        say:
          en: "`axis=1` is the last axis only in a matrix. Name the last axis in a way that fits any array."
          tr: "`axis=1` yalnızca matriste son eksendir. Son ekseni, her diziye uyacak biçimde belirt."
    hints:
      - en: Start from the four lines that you put in order. Which two calls look at the whole array, and should look at one row?
        tr: Sıraladığın dört satırdan yola çık. Hangi iki çağrı, tek satıra bakması gerekirken bütün diziye bakıyor?
      - en: Both `max` and `sum` need `axis=-1, keepdims=True`.
        tr: "`max`'a da `sum`'a da `axis=-1, keepdims=True` vermelisin."
      - en: Begin with `e = np.exp(z - z.max(axis=-1, keepdims=True))`, then return `e` divided by its row totals.
        tr: "`e = np.exp(z - z.max(axis=-1, keepdims=True))` ile başla; sonra `e`'yi satır toplamlarına bölüp döndür."
    explanation:
      en: >-
        For a `(2, 3)` matrix, the maxima and the totals are `(2, 1)` columns, which broadcast along
        their own rows. `-np.inf` stays `-np.inf` through the shift, and `np.exp` turns it into 0.
      tr: >-
        `(2, 3)` şeklindeki bir matriste en büyükler de toplamlar da `(2, 1)` şeklinde birer sütundur ve kendi
        satırları boyunca yayılır. `-np.inf` kaydırınca da `-np.inf` kalır; `np.exp` onu 0 yapar.

  - text:
      en: |
        ## Temperature

        To write text, a model can always take the likeliest token, which is called **greedy**. Or it
        can **sample**: draw lots, so that *sofa* comes up 55 times in 100 and *roof* 7 or 8 times.

        How adventurous should the draw be? Shifting the logits changes nothing, but stretching their
        gaps does. So we divide them by a positive number $T$, the **temperature**, before the softmax:

        | $T$ | Logits divided by $T$ | sofa | bed | floor | roof |
        |---|---|---|---|---|---|
        | 0.5 | (5.6, 3.8, 3.0, 1.6) | 0.795 | 0.131 | 0.059 | 0.015 |
        | 1 | (2.8, 1.9, 1.5, 0.8) | 0.551 | 0.224 | 0.150 | 0.075 |
        | 2 | (1.4, 0.95, 0.75, 0.4) | 0.396 | 0.252 | 0.207 | 0.146 |

        The model and its logits are the same in all three rows. Only the way we read them has changed.
      tr: |
        ## Sıcaklık

        Model metin yazarken her seferinde en olası token'ı alabilir; buna **açgözlü** (greedy) seçim
        denir. Ya da **örnekleme** yapar, yani kura çeker: 100 çekilişin 55'inde *koltukta*, 7-8'inde
        *çatıda* çıkar.

        Peki bu kura sürprize ne kadar açık olsun? Logit'leri kaydırmak sonucu değiştirmiyordu, ama
        aralarını açıp daraltmak değiştirir. Bunun için softmax'tan önce logit'leri pozitif bir $T$
        sayısına böleriz. Bu sayıya **sıcaklık** denir:

        | $T$ | Logit'lerin $T$'ye bölümü | koltukta | bahçede | balkonda | çatıda |
        |---|---|---|---|---|---|
        | 0.5 | (5.6, 3.8, 3.0, 1.6) | 0.795 | 0.131 | 0.059 | 0.015 |
        | 1 | (2.8, 1.9, 1.5, 0.8) | 0.551 | 0.224 | 0.150 | 0.075 |
        | 2 | (1.4, 0.95, 0.75, 0.4) | 0.396 | 0.252 | 0.207 | 0.146 |

        Üç satırda da model aynı, logit'ler aynı. Değişen yalnızca onları nasıl okuduğumuz.

  - figure: next-token
    data:
      caption:
        en: >-
          Move the temperature to both of its ends, and watch the tallest bar. Can you make another token
          overtake it? Top-k and top-p can wait for the lesson on generation. The logits are made up; the
          probabilities are computed from them.
        tr: >-
          Sıcaklığı iki uca da götür ve en büyük çubuğu izle. Başka bir token'ı onun önüne geçirebiliyor
          musun? Top-k ile top-p'yi metin üretme dersinde göreceğiz. Logit'ler uydurmadır; olasılıklar ise
          onlardan hesaplanır.
      prompt: {en: The cat slept on the, tr: Kedi bütün gün}
      steps:
        - tokens:
            - {en: sofa, tr: koltukta}
            - {en: bed, tr: bahçede}
            - {en: floor, tr: balkonda}
            - {en: roof, tr: çatıda}
          logits: [2.8, 1.9, 1.5, 0.8]
        - tokens:
            - {en: again, tr: uyudu}
            - {en: today, tr: oturdu}
            - {en: yesterday, tr: oynadı}
            - {en: instead, tr: bekledi}
          logits: [2.6, 1.6, 1.1, 0.9]

  - id: temperature-extremes
    type: match
    prompt:
      en: Take the same four logits. What does each change do to their probabilities?
      tr: Aynı dört logit'i düşün. Her değişiklik olasılıkları nasıl etkiler?
    pairs:
      - - {id: cold, text: {en: A temperature of 0.01, tr: Sıcaklığı 0.01 yapmak}}
        - {id: winner, text: {en: The favourite gets almost everything, tr: Payın neredeyse tamamını birinci alır}}
      - - {id: hot, text: {en: A temperature of 100, tr: Sıcaklığı 100 yapmak}}
        - {id: even, text: {en: All four get about a quarter, tr: Dördü de yaklaşık dörtte bir alır}}
      - - {id: shift, text: {en: Adding 100 to every logit, tr: Her logit'e 100 eklemek}}
        - {id: same, text: {en: They stay as they were, tr: Olasılıklar olduğu gibi kalır}}
    distractors:
      - {id: reversed, text: {en: The least likely token becomes the favourite, tr: Sonuncu token birinciliğe yükselir}}
    hints:
      - en: The favourite leads by 0.9. How large is that gap after each change?
        tr: Birinci, ikincinin 0.9 önünde. Her değişiklikten sonra bu fark kaç olur?
    explanation:
      en: >-
        The gap of 0.9 becomes 90 at $T = 0.01$, which is greedy in all but name, and 0.009 at $T = 100$,
        which is nearly a tie. No temperature changes the order of the tokens.
      tr: >-
        0.9'luk fark $T = 0.01$ iken 90 olur; bu, açgözlü seçimden farksızdır. $T = 100$ iken 0.009'a iner;
        bu da neredeyse beraberliktir. Hiçbir sıcaklık token'ların sıralamasını değiştirmez.

  - id: softmax-with-temperature
    type: code
    uses: [softmax]
    prompt:
      en: |
        Write `tempered(logits, temperature)`, which returns the probabilities at that temperature.
        Your `softmax` is ready to call.

        `logits` is a numpy vector, or a matrix with one set of logits in each row. `temperature` is a
        positive number, and may be as small as 0.001. Do not round, and leave `logits` unchanged.
      tr: |
        Verilen sıcaklıktaki olasılıkları döndüren `tempered(logits, temperature)` fonksiyonunu yaz.
        Kendi `softmax`'ını doğrudan çağırabilirsin.

        `logits` bir numpy vektörü ya da her satırında ayrı logit'ler bulunan bir matris. `temperature`
        pozitif bir sayı; 0.001'e kadar inebilir. Yuvarlama yapma, `logits`'i de değiştirme.
    starter:
      en: |
        import numpy as np

        def tempered(logits, temperature):
            # Your softmax needs no import.
            ...
      tr: |
        import numpy as np

        def tempered(logits, temperature):
            # softmax'ını import etmene gerek yok.
            ...
    solution: |
      import numpy as np

      def tempered(logits, temperature):
          return softmax(logits / temperature)
    tests:
      - name: {en: Four logits at temperature 0.5, tr: 0.5 sıcaklıkta dört logit}
        setup: logits = np.array([2.8, 1.9, 1.5, 0.8])
        call: tempered(logits, 0.5)
        unchanged: [logits]
      - name: {en: Almost greedy, tr: Neredeyse açgözlü}
        setup: logits = np.array([1.9, 2.8, 0.8])
        call: tempered(logits, 0.001)
      - name: {en: A matrix at a high temperature, tr: Yüksek sıcaklıkta bir matris}
        hidden: true
        setup: |
          logits = rng.normal(size=(3, 5))
          temperature = float(rng.uniform(1.5, 3))
        call: tempered(logits, temperature)
      - name: {en: Whole numbers, tr: Tam sayılar}
        setup: logits = np.array([[3, 0, 1], [-2, -1, -1]])
        call: tempered(logits, 2)
        unchanged: [logits]
      - name: {en: "Negative logits and a tie, almost greedy", tr: Negatif logit'ler ve eşitlik; neredeyse açgözlü}
        hidden: true
        setup: logits = np.array([[-3.0, -2.0, -2.0], [4.0, 1.0, 2.0]]) + rng.uniform(-0.5, 0.5)
        call: tempered(logits, 0.001)
        unchanged: [logits]
    mistakes:
      - id: temperature-after-softmax
        replace: ["softmax(logits / temperature)", "softmax(logits) / temperature"]
        say:
          en: You divide the probabilities, so they no longer add up to 1. Divide before the softmax.
          tr: Olasılıkları bölüyorsun; toplamları artık 1 etmiyor. Bölmeyi softmax'tan önce yap.
      - id: temperature-multiplied
        replace: ["logits / temperature", "logits * temperature"]
        say:
          en: Your temperature works backwards. A low one should widen the gaps between the logits.
          tr: Sıcaklık ters çalışıyor. Düşük sıcaklık, logit'lerin arasını açmalı.
      - id: missing-temperature
        replace: ["logits / temperature", logits]
        say:
          en: The temperature has no effect on your result. It has to change the logits that go into the softmax.
          tr: Sıcaklığın sonuca hiçbir etkisi yok. Softmax'a giren logit'leri değiştirmesi gerekiyor.
    hints:
      - en: Does the temperature act on the logits or on the probabilities?
        tr: Sıcaklık logit'lere mi uygulanır, olasılıklara mı?
      - en: One line is enough. Divide `logits` by `temperature` inside the call to `softmax`.
        tr: Tek satır yeter. `softmax` çağrısının içinde `logits`'i `temperature`'a böl.
    explanation:
      en: >-
        At $T = 0.001$, the harmless logit 2.8 turns into 2800. A plain softmax would answer `nan`;
        yours is stable, so it calmly gives everything to the favourite.
      tr: >-
        $T = 0.001$ iken masum görünen 2.8 logit'i 2800'e fırlar. Yalın bir softmax burada `nan` verirdi;
        seninki kararlı olduğu için payın tamamını sorunsuzca birinciye verir.

  - text:
      en: |
        ## Check yourself

        You will meet the softmax in two places: at the very end of a transformer, where it shares out
        probability among the next tokens, and inside attention, where it shares out a token's interest
        among the other tokens. Before you go on, can you:

        - say why dividing the logits by their total is not enough?
        - give the softmax of $(5, 5, 5, 5)$ without a calculator?
        - explain why taking off the maximum changes nothing on paper, and saves the program?
        - name the logit that gets a probability of exactly 0?
        - say what a low temperature does, and what no temperature can do?

        ## Further reading

        SciPy has this function ready-made, as
        [scipy.special.softmax](https://docs.scipy.org/doc/scipy-1.16.2/reference/generated/scipy.special.softmax.html).
        It shifts the logits too. Look at what it does when you give it no `axis`: on a matrix, that is
        not what yours does.
      tr: |
        ## Kendini yokla

        Softmax iki yerde karşına çıkacak: transformer'ın en sonunda, olasılığı sıradaki token adaylarına
        paylaştırırken; bir de attention'ın içinde, bir token'ın ilgisini öteki token'lara paylaştırırken.
        Devam etmeden önce şunları yanıtlayabilir misin?

        - Logit'leri toplamlarına bölmek neden yetmez?
        - Hesap makinesi kullanmadan: $(5, 5, 5, 5)$ logit'lerinin softmax'ı nedir?
        - En büyüğü çıkarmak kâğıt üzerinde hiçbir şeyi değiştirmezken programı nasıl kurtarıyor?
        - Hangi logit'in olasılığı tam 0 olur?
        - Düşük sıcaklık ne yapar? Hiçbir sıcaklığın yapamadığı şey nedir?

        ## Meraklısına

        Bu fonksiyon SciPy'da hazır olarak var:
        [scipy.special.softmax](https://docs.scipy.org/doc/scipy-1.16.2/reference/generated/scipy.special.softmax.html)
        (İngilizce). O da logit'leri kaydırıyor. `axis` vermediğinde ne yaptığına dikkat et: matrislerde
        seninkinden farklı davranıyor.
