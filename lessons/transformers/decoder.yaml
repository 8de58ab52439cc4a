format: 1
id: decoder
language: en
title: {en: The decoder, tr: Decoder}
summary:
  en: Masked self-attention, cross-attention and a feed-forward network make the block that writes a translation.
  tr: Maskeli self-attention, cross-attention ve feed-forward ağı birleşir, çeviriyi yazan blok ortaya çıkar.
steps:
  - text:
      en: |
        A model is translating the Turkish sentence *Kedi bu sabah süt içti*, word for word
        "cat this morning milk drank". So far it has written *The cat*. **How does it know that
        *drank* comes next?**

        It needs two things: what it has already written, or it might say *cat* again, and what the
        Turkish says, or *slept* would do just as well. A transformer has two halves for this job.
        The **encoder** reads the *source* sentence once, all of it together. The **decoder** writes
        the *target* sentence, one token at a time. In this lesson you build the block that the
        decoder is made of.

        Its parts come from earlier lessons, and each gets a short recap here, so you can also start
        with this one. The exercises need none of your earlier functions.

        A **token** is a piece of text; here it is simply a word. Each token is carried as a
        **vector**, a list of numbers, so a sentence is a **matrix** with one row for each token.
        The encoder hands over `enc`, with 5 rows. The decoder works on `y`, with 3 rows: a
        `<start>` token, *The* and *cat*.

        ## Recap: attention

        Attention lets a token collect information from other tokens. The token that looks brings
        a **query**: what am I looking for? Each token that is looked at offers a **key**, which
        says what it is about, and a **value**, which is what it hands over.

        Take the query $(1, 1, 0, 0)$ and two tokens to look at:

        | | Key | Dot product | Score | $e^{\text{score}}$ | Weight | Value |
        |---|---|---|---|---|---|---|
        | First token | (1, 1, 0, 1) | 2 | 1 | 2.718 | 0.731 | (2, 0) |
        | Second token | (0, 0, 1, 1) | 0 | 0 | 1 | 0.269 | (0, 1) |

        1. **Compare.** Multiply query and key entry by entry, and add up. This is the *dot
           product*: $1 + 1 + 0 + 0 = 2$ for the first key.
        2. **Scale.** Divide by $\sqrt{d}$, where $d$ is the width of a key, so that wide vectors
           do not give huge scores. Here $\sqrt{4} = 2$.
        3. **Softmax.** Raise $e \approx 2.718$ to each score and divide by the total:
           $2.718 / 3.718 = 0.731$. These *weights* always add up to 1.
        4. **Mix.** Add up the values, each times its weight:
           $0.731 \cdot (2, 0) + 0.269 \cdot (0, 1) = (1.462, 0.269)$.

        With the queries, keys and values as the rows of $Q$, $K$ and $V$, one line does this for
        every query:

        $$
        \text{attention}(Q, K, V) = \text{softmax}\left(\frac{Q K^{T}}{\sqrt{d}}\right) V
        $$

        In numpy, `a @ b` is the matrix product: the dot product of every row of `a` with every
        column of `b`. The transpose $K^{T}$, written `k.T`, turns the rows of $K$ into columns.
      tr: |
        Bir model, İngilizce *The cat drank the milk* cümlesini Türkçeye çeviriyor. Şimdiye kadar
        *Kedi sütü* yazmış. **Sıradaki sözcüğün *içti* olduğunu nereden biliyor?**

        İki şeye ihtiyacı var. Ne yazdığını bilmeli, yoksa bir kez daha *sütü* diyebilir. İngilizce
        cümlenin ne dediğini de bilmeli, yoksa *döktü* de pekâlâ uyar. Transformer bu işi iki
        parçayla yapar. **Encoder**, *kaynak* cümleyi bir kerede, bütün olarak okur. **Decoder** ise
        *hedef* cümleyi token token yazar. Bu derste decoder'ın yapı taşı olan bloğu kuracaksın.

        Bloğun parçaları önceki derslerden geliyor. Her birini kısaca hatırlatacağımız için doğrudan bu
        dersten de başlayabilirsin; alıştırmalar, daha önce yazdığın fonksiyonları gerektirmiyor.

        **Token**, bir metin parçasıdır; burada her sözcüğü bir token sayacağız. Her token bir
        **vektörle**, yani bir sayı listesiyle gösterilir. Böylece cümle, her token'a bir satır düşen
        bir **matris** olur. Encoder bize 5 satırlı `enc` matrisini verir. Decoder ise 3 satırlı `y`
        üzerinde çalışır: `<başla>` token'ı, *Kedi* ve *sütü*. Ondalık sayıları, numpy'daki gibi
        noktayla yazacağız.

        ## Hatırlatma: attention

        Attention (dikkat), bir token'ın öteki token'lardan bilgi toplamasını sağlar. Bakan token
        bir **query** getirir: "Ne arıyorum?" Bakılan her token da neyle ilgili olduğunu söyleyen bir
        **key** ile aktaracağı bilgiyi taşıyan bir **value** sunar.

        Query $(1, 1, 0, 0)$ olsun ve iki token'a baksın:

        | | Key | İç çarpım | Skor | $e^{\text{skor}}$ | Ağırlık | Value |
        |---|---|---|---|---|---|---|
        | Birinci token | (1, 1, 0, 1) | 2 | 1 | 2.718 | 0.731 | (2, 0) |
        | İkinci token | (0, 0, 1, 1) | 0 | 0 | 1 | 0.269 | (0, 1) |

        1. **Karşılaştır.** Query ile key'in karşılıklı elemanlarını çarpıp topla. Buna *iç çarpım*
           denir: ilk key için $1 + 1 + 0 + 0 = 2$.
        2. **Ölçekle.** Geniş vektörlerde skorlar aşırı büyümesin diye sonucu $\sqrt{d}$ ile böl;
           $d$, bir key'in genişliği, yani eleman sayısıdır. Burada $\sqrt{4} = 2$.
        3. **Softmax uygula.** Her skoru $e \approx 2.718$ sayısına üs yap, çıkanı da toplama böl:
           $2.718 / 3.718 = 0.731$. Bu *ağırlıkların* toplamı her zaman 1'dir.
        4. **Harmanla.** Her value'yu kendi ağırlığıyla çarpıp topla:
           $0.731 \cdot (2, 0) + 0.269 \cdot (0, 1) = (1.462, 0.269)$.

        Query, key ve value'ları $Q$, $K$ ve $V$ matrislerinin satırlarına yazarsan tek bir formül
        bu hesabı bütün query'ler için yapar:

        $$
        \text{attention}(Q, K, V) = \text{softmax}\left(\frac{Q K^{T}}{\sqrt{d}}\right) V
        $$

        numpy'da `a @ b` matris çarpımıdır: `a`'nın her satırıyla `b`'nin her sütununun iç çarpımını
        alır. `k.T` diye yazılan $K^{T}$ (devrik) ise $K$ matrisinin satırlarını sütuna çevirir.

  - id: mix-values
    type: blank
    prompt:
      en: >-
        A query looks at two tokens and gives both the score 7. Their values are $(2, 0)$ and
        $(4, 2)$. What does attention return?
      tr: >-
        Bir query iki token'a bakıyor ve ikisine de 7 skorunu veriyor. Bu token'ların value'ları
        $(2, 0)$ ve $(4, 2)$. Attention'ın çıktısı ne olur?
    text:
      en: The output is (____, ____).
      tr: Çıktı (____, ____) olur.
    answers: [{number: 3}, {number: 1}]
    hints:
      - en: Scores are not weights yet. What does the softmax make of two equal numbers?
        tr: Skorlar henüz ağırlık değil. Softmax, iki eşit sayıyı neye dönüştürür?
    explanation:
      en: >-
        Equal scores give equal weights, however large they are:
        $0.5 \cdot (2, 0) + 0.5 \cdot (4, 2) = (3, 1)$.
      tr: >-
        Eşit skorlar, ne kadar büyük olurlarsa olsunlar, eşit ağırlık verir:
        $0.5 \cdot (2, 0) + 0.5 \cdot (4, 2) = (3, 1)$.

  - text:
      en: |
        ## Recap: no peeking

        In **self-attention** a sentence looks at itself: queries, keys and values all come from
        the same rows. The encoder uses it freely, since its sentence is complete from the start.

        The decoder has to be more careful. In training it is given the finished translation, and
        all rows practise at once: the row of `<start>` must predict *The*, and the row of *The*
        must predict *cat*. But *cat* is right there in the next row! A model that may look at it
        learns to copy, and is lost when it has to write a sentence that does not exist yet.

        So we lay a **causal mask** over the scores, with a row for each query and a column for
        each key. A token may look at itself and at the tokens before it:

        ```python
        >>> allowed = np.tril(np.ones((3, 3), dtype=bool))
        >>> print(allowed)
        [[ True False False]
         [ True  True False]
         [ True  True  True]]
        ```

        What should become of a score where the mask says `False`? Say the row of *The* has the
        scores $(1, 0, 2)$, and the last one is forbidden. Try putting other numbers in its place:

        | Scores | Weights |
        |---|---|
        | (1, 0, 2) | (0.245, 0.090, **0.665**) |
        | (1, 0, 0) | (0.576, 0.212, **0.212**) |
        | (1, 0, −3) | (0.721, 0.265, **0.013**) |

        A score of 0 hides nothing, because $e^{0} = 1$. Lower is better, but a little still leaks.
      tr: |
        ## Hatırlatma: kopya çekmek yok

        **Self-attention**'da cümle kendine bakar: query, key ve value'ların hepsi aynı satırlardan
        gelir. Encoder bunu serbestçe kullanır, çünkü okuduğu cümle daha en baştan tamamdır.

        Decoder'ın daha dikkatli olması gerekir. Eğitim sırasında çevirinin bitmiş hâli ona verilir
        ve bütün satırlar aynı anda alıştırma yapar: `<başla>` satırı *Kedi* sözcüğünü, *Kedi* satırı
        da *sütü* sözcüğünü tahmin etmelidir. Oysa *sütü* hemen alt satırda duruyor! Oraya bakabilen
        model kopya çekmeyi öğrenir; henüz ortada olmayan bir cümleyi yazması gerekince de kalakalır.

        Bu yüzden skorların üstüne bir **nedensel maske** (causal mask) koyarız. Satırlar query'leri,
        sütunlar key'leri gösterir. Bir token kendine ve kendinden öncekilere bakabilir:

        ```python
        >>> allowed = np.tril(np.ones((3, 3), dtype=bool))
        >>> print(allowed)
        [[ True False False]
         [ True  True False]
         [ True  True  True]]
        ```

        Peki maskenin `False` dediği yerdeki skoru ne yapmalı? *Kedi* satırının skorları $(1, 0, 2)$
        olsun; sonuncusu yasak. Onun yerine başka sayılar koymayı deneyelim:

        | Skorlar | Ağırlıklar |
        |---|---|
        | (1, 0, 2) | (0.245, 0.090, **0.665**) |
        | (1, 0, 0) | (0.576, 0.212, **0.212**) |
        | (1, 0, −3) | (0.721, 0.265, **0.013**) |

        Skoru 0 yapmak hiçbir şeyi gizlemez, çünkü $e^{0} = 1$. Skor düştükçe durum düzeliyor, ama
        hâlâ biraz sızıntı var.

  - id: mask-fill
    type: blank
    prompt:
      en: >-
        `np.where(condition, a, b)` takes `a` where the condition is true and `b` elsewhere.
        Complete the line so that future positions get a weight of exactly 0 from the softmax.
      tr: >-
        `np.where(koşul, a, b)`, koşulun doğru olduğu yerlerde `a`'yı, öteki yerlerde `b`'yi alır.
        Satırı öyle tamamla ki gelecekteki konumların ağırlığı softmax'tan tam 0 çıksın.
    code: scores = np.where(allowed, scores, -np.____)
    answers: [inf]
    hints:
      - en: The lower the score, the smaller the weight. What lies below every number?
        tr: Skor düştükçe ağırlık küçülüyor. Bütün sayılardan daha küçük olan nedir?
      - en: numpy has a three-letter name for $\infty$.
        tr: numpy'da $\infty$ için üç harfli bir ad var; İngilizce *infinity* sözcüğünden geliyor.
    explanation:
      en: >-
        `np.exp(-np.inf)` is exactly 0, so a hidden position gets no weight and adds nothing to
        the total that the others are divided by.
      tr: >-
        `np.exp(-np.inf)` tam olarak 0'dır. Böylece gizlenen konum hiç ağırlık almaz, ötekileri
        böldüğümüz toplama da bir şey katmaz.

  - text:
      en: |
        The mask goes on **before** the softmax. The forbidden term then drops out of the total,
        and the allowed tokens share all of the weight. For the row $(1, 0, 2)$:

        $$
        \frac{(2.718, 1, 0)}{2.718 + 1 + 0} = (0.731, 0.269, 0)
        $$

        Wiping out the weight afterwards would leave $(0.245, 0.090, 0)$. That adds up to only
        0.335, and the size of the gap still gives away something about the future token.
      tr: |
        Maske softmax'tan **önce** uygulanır. O zaman yasak terim toplamdan düşer ve ağırlığın
        tamamını izinli token'lar paylaşır. $(1, 0, 2)$ satırı için:

        $$
        \frac{(2.718, 1, 0)}{2.718 + 1 + 0} = (0.731, 0.269, 0)
        $$

        Ağırlığı sonradan silseydik elimizde $(0.245, 0.090, 0)$ kalırdı. Bunların toplamı yalnızca
        0.335 eder; üstelik eksik kalan pay, gelecekteki token hakkında yine ipucu verir.

  - id: causal-by-hand
    type: matrix
    prompt:
      en: |
        Here is $e^{\text{score}}$ for three tokens, worked out with no mask. Rows are queries and
        columns are keys. Give the weights that the causal mask leads to, as decimals or fractions.

        | | `<start>` | The | cat |
        |---|---|---|---|
        | `<start>` | 2 | 5 | 1 |
        | The | 1 | 3 | 4 |
        | cat | 1 | 2 | 2 |
      tr: |
        Tabloda üç token için maskesiz hesaplanmış $e^{\text{skor}}$ değerleri var. Satırlar
        query'leri, sütunlar key'leri gösteriyor. Nedensel maske uygulanınca çıkacak ağırlıkları
        ondalık sayı ya da kesir olarak yaz.

        | | `<başla>` | Kedi | sütü |
        |---|---|---|---|
        | `<başla>` | 2 | 5 | 1 |
        | Kedi | 1 | 3 | 4 |
        | sütü | 1 | 2 | 2 |
    answer: [[1, 0, 0], [0.25, 0.75, 0], [0.2, 0.4, 0.4]]
    hints:
      - en: First cross out every cell in which a token looks at a later one.
        tr: Önce, bir token'ın kendinden sonrakine baktığı bütün hücrelerin üstünü çiz.
      - en: Divide what is left in each row by its own total. In the second row that is $1 + 3$.
        tr: Her satırda kalanları kendi toplamlarına böl. İkinci satırda bu toplam $1 + 3$.
    explanation:
      en: >-
        The rows keep $(2)$, $(1, 3)$ and $(1, 2, 2)$, with the totals 2, 4 and 5. The first token
        can look only at itself, so its weight is 1 whatever its score.
      tr: >-
        Satırlarda $(2)$, $(1, 3)$ ve $(1, 2, 2)$ kalır; toplamları 2, 4 ve 5'tir. İlk token yalnızca
        kendine bakabildiği için, skoru ne olursa olsun ağırlığı 1 çıkar.

  - text:
      en: |
        ## A second look

        After masked self-attention, the row of *cat* knows something like "I am the subject, and
        no verb has come yet". That is enough for fluent English, but not for a translation: which
        verb? Nothing in *The cat* can tell.

        So the block attends a second time, with the same formula. This is the **cross-attention**
        of the last lesson: the tokens that look and the tokens that are looked at belong to different
        sequences. The row of *cat* sends out a query that means roughly "what did the subject do?"
      tr: |
        ## İkinci bakış

        Maskeli self-attention'dan sonra *sütü* satırı aşağı yukarı şunu bilir: "Özne de nesne de
        yazıldı, sıra yüklemde." Bu kadarı düzgün bir Türkçe cümle kurmaya yeter, ama çeviriye
        yetmez: hangi yüklem? *Kedi sütü* sözlerinde bunun yanıtı yok.

        Bu yüzden blok, aynı formülle ikinci bir attention hesaplar. Bu, geçen dersin konusu olan
        **cross-attention**'dır: bakan token'larla bakılan token'lar ayrı cümlelerdedir. *sütü* satırı,
        kabaca "Özne ne yaptı?" anlamına gelen bir query gönderir.

  - id: kv-source
    type: choice
    prompt:
      en: Where does cross-attention get its keys and values?
      tr: Cross-attention, key ve value'larını nereden alır?
    options:
      - text: {en: The encoder's output, tr: Encoder'ın çıktısından}
        correct: true
      - text: {en: The decoder itself, tr: Decoder'ın kendisinden}
        feedback:
          en: >-
            That is where the queries come from. If the keys and values did too, this would be
            self-attention again, and the decoder would learn nothing about what it is translating.
          tr: >-
            Oradan query'ler gelir. Key ve value'lar da oradan gelseydi bu yine self-attention
            olurdu ve decoder, çevirdiği cümle hakkında hiçbir şey öğrenemezdi.
      - text: {en: The position encoding, tr: Konum kodlamasından}
        feedback:
          en: >-
            A position encoding says only where a token stands. It is the same for every sentence,
            so it cannot tell *drank* from *slept*.
          tr: >-
            Konum kodlaması yalnızca token'ın kaçıncı sırada olduğunu söyler. Her cümlede aynıdır;
            bu yüzden *içti* ile *döktü* arasında seçim yaptıramaz.
      - text: {en: A random start, tr: Rastgele bir başlangıçtan}
        feedback:
          en: >-
            A model's learned matrices start out random, before training. Keys and values are not
            among them: they are computed afresh for every sentence.
          tr: >-
            Eğitimden önce rastgele başlatılan şey, modelin öğrendiği matrislerdir. Key ve value'lar
            ise her cümle için yeniden hesaplanır.
    hints:
      - en: Keys and values belong to the tokens that are looked at. Which tokens hold the verb?
        tr: Key ve value'lar bakılan token'lara aittir. Aranan yüklem hangi token'ların arasında?
    explanation:
      en: >-
        The decoder asks and the encoder's output answers: the query of *cat* can match the key of
        *içti*, and take in its value. This is the only way the source gets into the decoder.
      tr: >-
        Decoder sorar, encoder'ın çıktısı yanıtlar: *sütü* satırının query'si, *drank* token'ının
        key'iyle eşleşip onun value'sunu alabilir. Kaynak cümle decoder'a yalnızca bu yoldan girer.

  - text:
      en: |
        The weights still have a row for each query and a column for each key, so they need not be
        square. With 4 target tokens and 7 source tokens, their shape is `(4, 7)`.

        Cross-attention takes **no causal mask**. The Turkish was all there before the decoder
        wrote its first word, so reading ahead in it is not cheating. It is even necessary: *drank*
        is the third word of the English, and *içti* is the last of the Turkish.
      tr: |
        Ağırlık matrisinde yine her query'ye bir satır, her key'e bir sütun düşer; yani matris kare
        olmak zorunda değildir. Hedefte 4, kaynakta 7 token varsa şekli (`shape`) `(4, 7)` olur.

        Cross-attention'da **nedensel maske yoktur**. Decoder daha ilk sözcüğünü yazmadan İngilizce
        cümlenin tamamı ortadaydı; orada ileriye bakmak kopya sayılmaz. Hatta gereklidir: *sütü*
        Türkçe cümlenin ikinci sözcüğü, *milk* ise İngilizce cümlenin sonuncusu.

  - id: attention-kinds
    type: match
    prompt:
      en: >-
        You have now met three kinds of attention and one numpy function. Match each to its job.
        "The sequence" is the one that the queries themselves come from.
      tr: Üç tür attention ve bir numpy fonksiyonu gördün. Her birini yaptığı işle eşleştir. Burada "dizi", token dizisi demek.
    pairs:
      - - {en: Encoder self-attention, tr: Encoder'daki self-attention}
        - {en: Sees the whole sequence, tr: Kendi dizisinin tamamını görür}
      - - {en: Masked self-attention, tr: Maskeli self-attention}
        - {en: Sees only the past, tr: Yalnızca geçmişi görür}
      - - {en: Cross-attention, tr: Cross-attention}
        - {en: Sees the source sentence, tr: Hedeften kaynak cümleye bakar}
      - - {en: "`np.tril`", tr: "`np.tril`"}
        - {en: Makes the lower-triangular mask, tr: Alt üçgen maskeyi oluşturur}
    hints:
      - en: >-
          Two of the three look at their own sequence, all of it or part of it. Only one looks
          across at another sentence.
        tr: >-
          Üç attention'dan ikisi kendi dizisine bakar: biri tamamına, biri bir bölümüne. Başka bir
          cümleye bakan yalnızca bir tane var.
    explanation:
      en: >-
        The formula is the same all three times; only the inputs and the mask differ. "The past"
        includes the token itself, which is why `np.tril` ("triangle, lower") keeps the diagonal.
      tr: >-
        Üçünde de formül aynıdır; yalnızca girdiler ve maske değişir. "Geçmiş", token'ın kendisini de
        kapsar; `np.tril` (*triangle, lower*: alt üçgen) bu yüzden işimize yarar: köşegeni korur.

  - id: masked-and-cross
    type: code
    prompt:
      en: |
        Now in numpy. The starter gives you `softmax`, the decoder's rows `y` and the encoder's
        output `enc`. Print these two things, in this order:

        1. The causal self-attention **weights** of `y`, with $Q = K$ = `y`, rounded to 3 decimals
           with `np.round`. Scale the scores by $\sqrt{d}$, and let each token see itself.
        2. The **shape** of the cross-attention weights of `y` over `enc`.

        Your program is also run with other `y` and `enc`, of other lengths but always of width 2.
        So keep those two names, and read the lengths from the arrays.
      tr: |
        Sıra numpy'da. Başlangıç kodunda `softmax`, decoder'ın satırları `y` ve encoder'ın çıktısı
        `enc` hazır. Şu iki şeyi bu sırayla yazdır:

        1. $Q = K$ = `y` alarak `y`'nin nedensel self-attention **ağırlıklarını**; `np.round` ile 3
           ondalık basamağa yuvarla. Skorları $\sqrt{d}$ ile ölçekle; her token kendini de görsün.
        2. `y`, `enc`'e bakarken oluşan cross-attention ağırlıklarının **şeklini** (`shape`).

        Programın, uzunlukları farklı ama genişliği hep 2 olan başka `y` ve `enc` dizileriyle de
        çalıştırılacak. Bu yüzden iki adı da değiştirme, uzunlukları dizilerden oku.
    starter:
      en: |
        import numpy as np

        def softmax(z):
            # Turns each row into weights.
            # Taking off the row's maximum keeps exp from overflowing.
            e = np.exp(z - z.max(axis=-1, keepdims=True))
            return e / e.sum(axis=-1, keepdims=True)

        y = np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]])
        enc = np.random.default_rng(0).normal(size=(5, 2))

        # 1. Print the causal self-attention weights of y,
        #    rounded to 3 decimals.

        # 2. Print the shape of the cross-attention
        #    weights of y over enc.
      tr: |
        import numpy as np

        def softmax(z):
            # Her satırı ağırlıklara çevirir.
            # Satırın en büyüğünü çıkarmak exp'in taşmasını önler.
            e = np.exp(z - z.max(axis=-1, keepdims=True))
            return e / e.sum(axis=-1, keepdims=True)

        y = np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]])
        enc = np.random.default_rng(0).normal(size=(5, 2))

        # 1. y'nin nedensel self-attention ağırlıklarını
        #    3 ondalık basamağa yuvarlayıp yazdır.

        # 2. y, enc'e bakarken oluşan cross-attention
        #    ağırlıklarının şeklini yazdır.
    solution: |
      import numpy as np

      def softmax(z):
          e = np.exp(z - z.max(axis=-1, keepdims=True))
          return e / e.sum(axis=-1, keepdims=True)

      y = np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]])
      enc = np.random.default_rng(0).normal(size=(5, 2))

      n, d = y.shape
      scores = y @ y.T / np.sqrt(d)
      allowed = np.tril(np.ones((n, n), dtype=bool))
      weights = softmax(np.where(allowed, scores, -np.inf))
      print(np.round(weights, 3))

      cross = softmax(y @ enc.T / np.sqrt(d))
      print(cross.shape)
    expected: |
      [[1.    0.    0.   ]
       [0.33  0.67  0.   ]
       [0.248 0.248 0.503]]
      (3, 5)
    vary:
      - y: rng.uniform(-1.5, 1.5, size=(4, 2)).round(1)
        enc: rng.uniform(-1.5, 1.5, size=(rng.integers(6, 8), 2)).round(1)
      - y: rng.uniform(-1.5, 1.5, size=(rng.integers(7, 10), 2))
        enc: rng.uniform(-1.5, 1.5, size=(4, 2))
      - y: rng.uniform(-1.5, 1.5, size=(6, 2))
        enc: rng.uniform(-1.5, 1.5, size=(6, 2))
    mistakes:
      - id: missing-mask
        replace: ["np.where(allowed, scores, -np.inf)", scores]
        say:
          en: Every token can still see the ones after it. Mask the scores before the softmax.
          tr: Her token hâlâ kendinden sonrakileri görüyor. Softmax'tan önce skorları maskele.
      - id: mask-after-softmax
        replace: ["softmax(np.where(allowed, scores, -np.inf))", "softmax(scores) * allowed"]
        say:
          en: >-
            You masked after the softmax, so your rows no longer add up to 1. Mask the scores, not
            the weights.
          tr: >-
            Maskeyi softmax'tan sonra uygulamışsın; satırların toplamı artık 1 etmiyor. Ağırlıkları
            değil, skorları maskele.
      - id: mask-hides-diagonal
        replace: ["dtype=bool))", "dtype=bool), k=-1)"]
        say:
          en: >-
            Your mask hides the diagonal too. The first token is left with nothing to look at, and
            its row turns into `nan`. Let each token see itself.
          tr: >-
            Kurduğun maske köşegeni de gizliyor. İlk token'ın bakabileceği hiçbir şey kalmadığı için satırı
            `nan` oluyor. Her token kendini görebilmeli.
      - id: scale-by-length
        replace: ["np.sqrt(d)", "np.sqrt(n)"]
        say:
          en: The $d$ in $\sqrt{d}$ is the width of a key, not the number of tokens.
          tr: $\sqrt{d}$ içindeki $d$, token sayısı değil, bir key'in genişliğidir.
      - id: keys-from-queries
        replace: ["y @ enc.T", "y @ y.T"]
        say:
          en: The weights are right, but your shape is that of `y` over itself. Where is `enc`?
          tr: Ağırlıklar doğru, ama yazdırdığın şekil, `y` kendine bakarken çıkan şekil. `enc` nerede?
      - id: shape-of-output
        replace: ["cross.shape", "(cross @ enc).shape"]
        say:
          en: >-
            That is the shape of the output, after the values are mixed. The weights come one step
            earlier, and have a column for each source token.
          tr: >-
            Bu, value'lar harmanlandıktan sonraki çıktının şekli. Ağırlıklar bir adım önce gelir ve
            her kaynak token için bir sütunları vardır.
    hints:
      - en: "The first part has four steps: dot products, scale, mask, softmax. It needs no values."
        tr: "İlk bölüm dört adım: iç çarpımlar, ölçek, maske, softmax. Value'lara gerek yok."
      - en: >-
          `n, d = y.shape` gives the length and the width. `y @ y.T` holds all the dot products, and
          the mask has to be `n` by `n` like it.
        tr: >-
          `n, d = y.shape` uzunluğu ve genişliği verir. Bütün iç çarpımlar `y @ y.T` içindedir; maske
          de onun gibi `n` satır, `n` sütun olmalı.
      - en: >-
          Make the mask with `np.tril`, and apply it with `np.where` before you call `softmax`. In
          the second part the keys are the rows of `enc`, there is no mask, and you print `.shape`.
        tr: >-
          Maskeyi `np.tril` ile kur, `softmax`'ı çağırmadan önce `np.where` ile uygula. İkinci bölümde
          key'ler `enc`'in satırlarıdır ve maske yoktur; sonucun `.shape` değerini yazdır.
    explanation:
      en: >-
        The second token's allowed scores are $0$ and $1 / \sqrt{2} \approx 0.707$, which the softmax
        turns into 0.33 and 0.67. The cross-attention weights are `(3, 5)`: each of 3 target tokens
        shares out its attention over 5 source tokens.
      tr: >-
        İkinci token'ın izinli skorları $0$ ve $1 / \sqrt{2} \approx 0.707$ olur; softmax bunları 0.33
        ve 0.67'ye çevirir. Cross-attention ağırlıklarının şekli `(3, 5)` çıkar: 3 hedef token'ın her
        biri, dikkatini 5 kaynak token'a paylaştırır.

  - text:
      en: |
        ## Recap: three views of a token

        A shape proves little: a matrix of zeros could have the same one. To get the numbers right
        too, you need the projections from the lesson on attention.

        In the last exercise a row was its own query and key. A real model multiplies the row
        with three matrices that it learns in training, $W_Q$, $W_K$ and $W_V$. Such a product is a
        **projection**, and it can change the width:

        $$
        \begin{pmatrix} 1 & 2 & 0 \end{pmatrix}
        \begin{pmatrix} 1 & 0 \\ 1 & 2 \\ 0 & 3 \end{pmatrix}
        = \begin{pmatrix} 3 & 4 \end{pmatrix}
        $$

        The first column gives $1 + 2 + 0 = 3$, and the second $0 + 4 + 0 = 4$. Queries and keys must
        come out equally wide, or they would have no dot product. Values can have any width.

        To keep every step in view, this lesson uses a single *head*, that is, one set of these three
        matrices. The `cross_attention` that you write next is what each head does inside the function
        of that name from the last lesson, with no padding and no `w_o`. It takes other arguments, and
        does not replace that one in your library.
      tr: |
        ## Hatırlatma: bir token'ın üç yüzü

        Şeklin tutması pek bir şey kanıtlamaz: sıfırlarla dolu bir matrisin şekli de aynı olabilir.
        Sayıları da tutturmak için attention dersindeki projeksiyonlara ihtiyacın var.

        Son alıştırmada satırın kendisini query ya da key olarak kullandık. Gerçek bir model bunları,
        satırı eğitimde öğrendiği üç matrisle çarparak elde eder: $W_Q$, $W_K$ ve $W_V$. Bu çarpıma
        **projeksiyon** denir ve genişliği değiştirebilir:

        $$
        \begin{pmatrix} 1 & 2 & 0 \end{pmatrix}
        \begin{pmatrix} 1 & 0 \\ 1 & 2 \\ 0 & 3 \end{pmatrix}
        = \begin{pmatrix} 3 & 4 \end{pmatrix}
        $$

        İlk sütundan $1 + 2 + 0 = 3$, ikinciden $0 + 4 + 0 = 4$ gelir. Query ile key aynı genişlikte
        çıkmalıdır, yoksa iç çarpımları alınamaz. Value'ların genişliği ise serbesttir.

        Her adım göz önünde olsun diye bu derste tek bir *head*, yani bu üç matristen tek bir takım
        kullanıyoruz. Birazdan yazacağın `cross_attention`, geçen dersteki aynı adlı fonksiyonun içinde
        her bir head'in yaptığı iştir; padding de `w_o` da yok. Argümanları farklıdır ve kitaplığındaki
        fonksiyonun yerine geçmez.

  - id: cross-values
    type: code
    prompt:
      en: |
        Write `cross_attention(y, enc, w_q, w_k, w_v)`. It returns the **output** of cross-attention:
        for each target token, its mix of the values.

        | Array | Shape |
        |---|---|
        | `y` | `(n_target, d_model)` |
        | `enc` | `(n_source, d_model)` |
        | `w_q`, `w_k` | `(d_model, d_key)` |
        | `w_v` | `(d_model, d_value)` |
        | The result | `(n_target, d_value)` |

        Project rows as `rows @ w`. Divide the scores by the square root of `d_key`. Do not round,
        and leave the arguments unchanged.
      tr: |
        `cross_attention(y, enc, w_q, w_k, w_v)` fonksiyonunu yaz. Fonksiyon cross-attention'ın
        **çıktısını**, yani her hedef token için value'ların harmanını döndürsün.

        | Dizi | Şekil |
        |---|---|
        | `y` | `(n_target, d_model)` |
        | `enc` | `(n_source, d_model)` |
        | `w_q`, `w_k` | `(d_model, d_key)` |
        | `w_v` | `(d_model, d_value)` |
        | Sonuç | `(n_target, d_value)` |

        Projeksiyonu `satırlar @ w` biçiminde al. Skorları `d_key`'in kareköküne böl. Yuvarlama
        yapma, argümanları da değiştirme.
    starter:
      en: |
        import numpy as np

        def softmax(z):
            e = np.exp(z - z.max(axis=-1, keepdims=True))
            return e / e.sum(axis=-1, keepdims=True)

        def cross_attention(y, enc, w_q, w_k, w_v):
            # Make the queries, keys and values,
            # then return one row for each target token.
            ...
      tr: |
        import numpy as np

        def softmax(z):
            e = np.exp(z - z.max(axis=-1, keepdims=True))
            return e / e.sum(axis=-1, keepdims=True)

        def cross_attention(y, enc, w_q, w_k, w_v):
            # Query, key ve value'ları oluştur;
            # sonra her hedef token için bir satır döndür.
            ...
    solution: |
      import numpy as np

      def softmax(z):
          e = np.exp(z - z.max(axis=-1, keepdims=True))
          return e / e.sum(axis=-1, keepdims=True)

      def cross_attention(y, enc, w_q, w_k, w_v):
          q, k, v = y @ w_q, enc @ w_k, enc @ w_v
          scores = q @ k.T / np.sqrt(k.shape[-1])
          weights = softmax(scores)
          return weights @ v
    tests:
      - name: {en: Three target tokens and five source tokens, tr: Üç hedef ve beş kaynak token}
        setup: |
          y, enc = (rng.uniform(-1.5, 1.5, size=(n, 4)).round(1) for n in (3, 5))
          w_q, w_k, w_v = (rng.uniform(-1, 1, size=(4, d)).round(1) for d in (2, 2, 6))
        call: &cross cross_attention(y, enc, w_q, w_k, w_v)
        unchanged: [y, enc, w_q, w_k, w_v]
      - name: {en: Two sentences of the same length, tr: Aynı uzunlukta iki cümle}
        setup: |
          y, enc = rng.uniform(-1.5, 1.5, size=(2, 3, 4)).round(1)
          w_q, w_k, w_v = (rng.uniform(-1, 1, size=(4, d)).round(1) for d in (5, 5, 2))
        call: *cross
      - name: {en: A target longer than its source, tr: Kaynağından uzun bir hedef}
        hidden: true
        setup: |
          y, enc = rng.normal(size=(rng.integers(8, 11), 6)), rng.normal(size=(4, 6))
          w_q, w_k, w_v = (rng.normal(size=(6, d)) / np.sqrt(6) for d in (3, 3, 7))
        call: *cross
      - name: {en: Every matrix square, tr: Bütün matrisler kare}
        hidden: true
        setup: |
          y, enc = rng.normal(size=(2, 5, 5))
          w_q, w_k, w_v = rng.normal(size=(3, 5, 5)) / np.sqrt(5)
        call: *cross
      - name: {en: "Whole numbers, and a single target token", tr: Tam sayılar ve tek hedef token}
        setup: |
          y, enc = np.array([[1, 2, 0, -1]]), np.array([[1, 0, -2, 1], [0, 2, 1, -1], [3, -1, 0, 1]])
          w_q, w_k, w_v = (rng.integers(-1, 2, size=(4, d)) for d in (2, 2, 3))
        call: cross_attention(y, enc, w_q, w_k, w_v)
        unchanged: [y, enc, w_q, w_k, w_v]
    mistakes:
      - id: swapped-sources
        replace: ["y @ w_q, enc @ w_k, enc @ w_v", "enc @ w_q, y @ w_k, y @ w_v"]
        say:
          en: >-
            Your source looks at your target. It is the decoder that asks: queries come from `y`,
            keys and values from `enc`.
          tr: >-
            Senin kodunda kaynak hedefe bakıyor. Oysa soran decoder'dır: query'ler `y`'den, key ve
            value'lar `enc`'ten gelir.
      - id: values-from-target
        replace: ["enc @ w_v", "y @ w_v"]
        say:
          en: Your values come from `y`. A key and its value belong to the same source token.
          tr: Value'ları `y`'den almışsın. Bir key ile onun value'su aynı kaynak token'a aittir.
      - id: values-not-projected
        replace: ["enc @ w_v", enc]
        say:
          en: You mix the rows of `enc` as they are. Project them with `w_v` to get the values.
          tr: "`enc`'in satırlarını olduğu gibi harmanlıyorsun. Value'lar için onları `w_v` ile çarp."
      - id: scale-by-model-width
        replace: ["k.shape[-1]", "y.shape[-1]"]
        say: &model-width
          en: You scale by the width of the input rows. Use the width of a key, after its projection.
          tr: >-
            Girdi satırlarının genişliğiyle ölçekliyorsun. Key'in projeksiyondan sonraki genişliğini
            kullan.
      - id: scale-by-length
        replace: ["k.shape[-1]", "k.shape[0]"]
        say:
          en: You scale by the number of keys. The scale comes from the width of one key.
          tr: Key sayısıyla ölçekliyorsun. Ölçek, tek bir key'in genişliğinden gelir.
      - id: needless-mask
        replace: ["softmax(scores)", "softmax(np.where(np.tri(*scores.shape), scores, -np.inf))"]
        say: &masked-cross
          en: >-
            You put a causal mask on cross-attention. The source is known in full, so every target
            token may see all of it.
          tr: >-
            Cross-attention'a nedensel maske koymuşsun. Kaynak cümle baştan bellidir; her hedef token
            onun tamamını görebilir.
      - id: weights-returned
        replace: ["return weights @ v", "return weights"]
        say:
          en: "These are the weights. One step is left: use them to mix the values."
          tr: "Bunlar ağırlıklar. Bir adım daha var: onlarla value'ları harmanla."
    hints:
      - en: Which array holds the tokens that look, and which the tokens that are looked at?
        tr: Bakan token'lar hangi dizide, bakılanlar hangisinde?
      - en: >-
          Follow the shapes. The queries are `(n_target, d_key)`, the keys `(n_source, d_key)`, and
          the scores `(n_target, n_source)`.
        tr: >-
          Şekilleri izle: query'ler `(n_target, d_key)`, key'ler `(n_source, d_key)`, skorlar
          `(n_target, n_source)` olmalı.
      - en: >-
          Start with `q = y @ w_q`, and make `k` and `v` from `enc` in the same way. `d_key` is
          `k.shape[-1]`. After the softmax, one more `@` mixes the values.
        tr: >-
          `q = y @ w_q` ile başla; `k` ile `v`'yi de aynı yolla `enc`'ten üret. `d_key`, `k.shape[-1]`
          değeridir. Softmax'tan sonra bir `@` daha value'ları harmanlar.
    explanation:
      en: >-
        The weights are `(n_target, n_source)` and the values `(n_source, d_value)`, so the source's
        length disappears in their product. However long the source is, the decoder gets back one
        row for each of its own tokens.
      tr: >-
        Ağırlıklar `(n_target, n_source)`, value'lar `(n_source, d_value)` şeklinde olduğundan
        kaynağın uzunluğu çarpımda kaybolur. Kaynak ne kadar uzun olursa olsun, decoder kendi
        token'larının her biri için bir satır alır.

  - text:
      en: |
        ## Recap: add, then normalise

        Each attention is a **sublayer** of the block. If its output simply replaced its input, the
        row of *cat* could lose track of being *cat*. So the output is *added* to the input, which
        is called a **residual** connection. If $(1, 0, 2, 1)$ goes in and the sublayer returns
        $(0, 1, 3, 4)$, we carry on with $(1, 1, 5, 5)$.

        Adding again and again lets the numbers grow. **Layer norm** brings each row, on its own,
        back to a standard size:

        $$
        \text{norm}(x) = \frac{x - \text{mean}}{\sqrt{\text{variance} + \varepsilon}}
        $$

        The mean of $(1, 1, 5, 5)$ is 3, and taking it off leaves $(-2, -2, 2, 2)$. The variance is
        the mean of the squares of these: $16 / 4 = 4$. Dividing by $\sqrt{4}$ gives $(-1, -1, 1, 1)$.
        The tiny $\varepsilon = 0.00001$ is there so that a row of equal numbers is not divided by 0.
      tr: |
        ## Hatırlatma: önce ekle, sonra normalize et

        Her attention, bloğun bir **alt katmanıdır**. Çıktısı doğrudan girdisinin yerine geçseydi
        *Kedi* satırı kedi olduğunu unutabilirdi. Bu yüzden çıktı girdiye *eklenir*; buna **residual**
        (artık) bağlantı denir. Alt katmana $(1, 0, 2, 1)$ girip $(0, 1, 3, 4)$ çıktıysa yola
        $(1, 1, 5, 5)$ ile devam ederiz.

        Üst üste ekledikçe sayılar büyüyebilir. **Layer norm**, her satırı kendi içinde yeniden
        standart bir ölçeğe getirir:

        $$
        \text{norm}(x) = \frac{x - \text{ortalama}}{\sqrt{\text{varyans} + \varepsilon}}
        $$

        $(1, 1, 5, 5)$ satırının ortalaması 3'tür; bunu çıkarınca $(-2, -2, 2, 2)$ kalır. Varyans, bu
        farkların karelerinin ortalamasıdır: $16 / 4 = 4$. Farkları $\sqrt{4}$ ile bölünce
        $(-1, -1, 1, 1)$ çıkar. Küçücük $\varepsilon = 0.00001$ ise bütün elemanları eşit olan bir
        satırda sıfıra bölmeyi önler.

  - id: add-and-norm
    type: blank
    prompt:
      en: >-
        The row $(1, 0, 2, 0, 3)$ goes into a sublayer, which returns $(-1, 0, -2, 0, 2)$. Apply the
        residual connection and then layer norm. You can ignore $\varepsilon$.
      tr: >-
        Bir alt katmana $(1, 0, 2, 0, 3)$ satırı giriyor, $(-1, 0, -2, 0, 2)$ çıkıyor. Önce residual
        bağlantıyı, sonra layer norm'u uygula. $\varepsilon$ değerini yok sayabilirsin.
    text:
      en: The sum has mean ____ and variance ____. After layer norm, its last entry is ____.
      tr: Toplam satırının ortalaması ____, varyansı ____ olur. Layer norm'dan sonra son elemanı ____ çıkar.
    answers: [{number: 1}, {number: 4}, {number: 2, atol: 0.001}]
    hints:
      - en: Add the two rows entry by entry first. Only one entry of the sum is not 0.
        tr: Önce iki satırı eleman eleman topla. Toplamda yalnızca bir eleman 0'dan farklı.
      - en: Take the mean off all five entries, the zeros too. Square them, add up, and divide by 5.
        tr: Ortalamayı, sıfırlar dâhil beş elemandan da çıkar. Karelerini alıp topla ve 5'e böl.
    explanation:
      en: >-
        The sum is $(0, 0, 0, 0, 5)$, with mean 1. The variance is $(1 + 1 + 1 + 1 + 16) / 5 = 4$, so
        the last entry becomes $(5 - 1) / \sqrt{4} = 2$.
      tr: >-
        Toplam $(0, 0, 0, 0, 5)$, ortalaması da 1'dir. Varyans $(1 + 1 + 1 + 1 + 16) / 5 = 4$ olduğundan
        son eleman $(5 - 1) / \sqrt{4} = 2$ çıkar.

  - text:
      en: |
        ## The whole block

        One sublayer is still missing. Attention moves information between tokens; the
        **feed-forward** network then lets each token work on all that it has collected, alone. It
        projects the row to a wider one, sets the negative entries to 0, so that $(2, -1, 3)$
        becomes $(2, 0, 3)$, and projects it back.

        The order of the three sublayers follows from what each one needs. A token cannot put a good
        question to the source until it knows how far its own sentence has got. Every sublayer gets
        its own residual and its own layer norm. As in the encoder, we normalise after adding, which
        is called **post-norm**; many newer models normalise the sublayer's input instead (*pre-norm*).

        The `layer_norm` and `feed_forward` of this lesson are those of the lesson on the block, with
        every gain 1 and every bias 0. So they take no dictionary.
      tr: |
        ## Bloğun tamamı

        Bir alt katman daha kaldı. Attention, bilgiyi token'lar arasında taşır; **feed-forward**
        (ileri beslemeli) ağda ise her token, topladığı bütün bilgiyi tek başına işler. Bu ağ satırı
        bir projeksiyonla genişletir, negatif elemanları sıfırlar (örneğin $(2, -1, 3)$ satırı
        $(2, 0, 3)$ olur) ve ikinci bir projeksiyonla eski genişliğine döndürür.

        Üç alt katmanın sırasını, her birinin neye ihtiyaç duyduğu belirler. Bir token, kendi
        cümlesinin nereye geldiğini bilmeden kaynağa ne soracağına karar veremez. Her alt katmanın kendi
        residual bağlantısı ve kendi layer norm'u vardır. Encoder'daki gibi, ekledikten sonra normalize
        ediyoruz; buna **post-norm** denir. Daha yeni birçok model ise alt katmanın girdisini normalize
        eder (*pre-norm*).

        Bu dersteki `layer_norm` ve `feed_forward`, blok dersindekilerin bütün çarpanları 1, bütün bias'ları
        0 alınmış hâlidir. Bu yüzden sözlük almazlar.

  - id: block-order
    type: order
    prompt:
      en: Put the steps of a post-norm decoder block in order. There is no padding. Two of the lines do not belong.
      tr: Post-norm bir decoder bloğunun adımlarını sırala. Padding yok. Satırlardan ikisi bu bloğa ait değil.
    lines:
      - {en: Self-attention with the causal mask, tr: Nedensel maskeyle self-attention}
      - {en: Residual and norm for self-attention, tr: Self-attention için residual ve norm}
      - {en: Cross-attention with no mask, tr: Maskesiz cross-attention}
      - {en: Residual and norm for cross-attention, tr: Cross-attention için residual ve norm}
      - {en: Feed-forward on each row, tr: Her satıra feed-forward}
      - {en: Residual and norm for feed-forward, tr: Feed-forward için residual ve norm}
    distractors:
      - {en: Self-attention with no mask, tr: Maskesiz self-attention}
      - {en: Cross-attention with the causal mask, tr: Nedensel maskeyle cross-attention}
    hints:
      - en: Which sentence is still being written, and so has a future to hide?
        tr: Hangi cümle hâlâ yazılıyor, yani hangisinin gizlenecek bir geleceği var?
      - en: "The six steps form three pairs: a sublayer, then its residual and norm."
        tr: "Altı adım üç çift oluşturur: önce alt katman, ardından onun residual ve norm adımı."
    explanation:
      en: >-
        Read what has been written, consult the source, work on the result. Self-attention with no
        mask would let the decoder copy the next token, and a causal mask on cross-attention would
        hide source words that it needs.
      tr: >-
        Yazılanı oku, kaynağa danış, topladığını işle. Self-attention maskesiz olsaydı decoder sıradaki
        token'ı kopyalardı; cross-attention maskeli olsaydı ihtiyaç duyduğu kaynak sözcükleri göremezdi.

  - figure: block
    data:
      sublayers: [masked-self-attention, cross-attention, feed-forward]
      norm: post
      tokens: 3
      source_tokens: 5
      width: 4
      heads: 1
      hidden: 6
      caption:
        en: >-
          Step through the block before you write it. Find where the 5 source tokens come in, and
          where their number disappears from the shapes again. The sizes are chosen for illustration.
        tr: >-
          Bloğu yazmadan önce içinde adım adım ilerle. 5 kaynak token'ın nerede devreye girdiğini, bu
          sayının dizilerin şekillerinden nerede yeniden kaybolduğunu bul. Eksen uzunlukları örnek olsun diye seçildi.

  - id: decoder-block
    type: code
    prompt:
      en: |
        Put it all together in two functions. You are welcome to copy in your own code from
        this lesson's earlier exercises.

        **`layer_norm(x)`** normalises each row of a matrix. The variance divides by the row's width,
        and $\varepsilon$ = `1e-5` goes inside the square root. There is no learned gain or bias.

        **`decoder_block(y, enc, p)`** runs the three sublayers, each on the result of the one
        before, and returns an array of the shape of `y`. It is post-norm: each sublayer turns $x$
        into $\text{norm}(x + \text{sublayer}(x))$. The dictionary `p` holds the learned matrices:

        | Sublayer | Matrices | Mask |
        |---|---|---|
        | Self-attention | `p["self_q"]`, `p["self_k"]`, `p["self_v"]` | Causal; a token sees itself |
        | Cross-attention | `p["cross_q"]`, `p["cross_k"]`, `p["cross_v"]` | None |
        | `feed_forward`, which is given | `p["ff_in"]`, `p["ff_out"]` | |

        Both attentions project as `rows @ w`, and divide their scores by the square root of the
        width of a projected key. The values are as wide as `y`, so the output can be added directly.
        Use `enc` as it comes, do not round, and leave the arguments unchanged.
      tr: |
        Şimdi hepsini iki fonksiyonda birleştir. Bu dersin önceki alıştırmalarında yazdığın kodu buraya
        kopyalayabilirsin.

        **`layer_norm(x)`**, bir matrisin her satırını normalize etsin. Varyansı hesaplarken satırın
        genişliğine böl; $\varepsilon$ = `1e-5` karekökün içinde olsun. Öğrenilen çarpan ya da bias yok.

        **`decoder_block(y, enc, p)`**, üç alt katmanı, her biri öncekinin sonucunu alacak biçimde
        çalıştırsın ve `y` ile aynı şekle sahip bir dizi döndürsün. Blok post-norm'dur: her alt katmanda
        $x$ yerine $\text{norm}(x + \text{alt katman}(x))$ geçer. Öğrenilmiş matrisler `p` sözlüğünde:

        | Alt katman | Matrisler | Maske |
        |---|---|---|
        | Self-attention | `p["self_q"]`, `p["self_k"]`, `p["self_v"]` | Nedensel; token kendini görür |
        | Cross-attention | `p["cross_q"]`, `p["cross_k"]`, `p["cross_v"]` | Yok |
        | Hazır verilen `feed_forward` | `p["ff_in"]`, `p["ff_out"]` | |

        İki attention'da da projeksiyonu `satırlar @ w` biçiminde al ve skorları, key'in projeksiyondan
        sonraki genişliğinin kareköküne böl. Value'lar `y` ile aynı genişlikte olduğundan çıktıyı
        doğrudan ekleyebilirsin. `enc`'i olduğu gibi kullan, yuvarlama yapma, argümanları değiştirme.
    starter:
      en: |
        import numpy as np

        def softmax(z):
            e = np.exp(z - z.max(axis=-1, keepdims=True))
            return e / e.sum(axis=-1, keepdims=True)

        def feed_forward(x, w_in, w_out):
            return np.maximum(x @ w_in, 0) @ w_out

        def layer_norm(x):
            # Normalise each row on its own.
            ...

        def decoder_block(y, enc, p):
            # Three sublayers, each followed by
            # its residual and layer norm.
            ...
      tr: |
        import numpy as np

        def softmax(z):
            e = np.exp(z - z.max(axis=-1, keepdims=True))
            return e / e.sum(axis=-1, keepdims=True)

        def feed_forward(x, w_in, w_out):
            return np.maximum(x @ w_in, 0) @ w_out

        def layer_norm(x):
            # Her satırı kendi içinde normalize et.
            ...

        def decoder_block(y, enc, p):
            # Üç alt katman; her birinin ardından
            # residual bağlantı ve layer norm.
            ...
    solution: |
      import numpy as np

      def softmax(z):
          e = np.exp(z - z.max(axis=-1, keepdims=True))
          return e / e.sum(axis=-1, keepdims=True)

      def feed_forward(x, w_in, w_out):
          return np.maximum(x @ w_in, 0) @ w_out

      def layer_norm(x):
          mean = x.mean(axis=-1, keepdims=True)
          variance = x.var(axis=-1, keepdims=True)
          return (x - mean) / np.sqrt(variance + 1e-5)

      def attention(x, source, w_q, w_k, w_v, causal):
          q, k, v = x @ w_q, source @ w_k, source @ w_v
          scores = q @ k.T / np.sqrt(k.shape[-1])
          if causal:
              allowed = np.tril(np.ones(scores.shape, dtype=bool))
              scores = np.where(allowed, scores, -np.inf)
          return softmax(scores) @ v

      def decoder_block(y, enc, p):
          own = p["self_q"], p["self_k"], p["self_v"]
          cross = p["cross_q"], p["cross_k"], p["cross_v"]
          x = layer_norm(y + attention(y, y, *own, causal=True))
          x = layer_norm(x + attention(x, enc, *cross, causal=False))
          return layer_norm(x + feed_forward(x, p["ff_in"], p["ff_out"]))
    tests:
      - name:
          en: Layer norm, with one row that hardly varies
          tr: Layer norm; satırlardan biri neredeyse sabit
        setup: x = np.array([[1.0, 1.0, 5.0, 5.0], [0.5, -1.0, 2.0, 0.0], [1.0, 1.002, 0.998, 1.0]])
        call: layer_norm(x)
        unchanged: [x]
      - name: {en: Three target tokens and five source tokens, tr: Üç hedef ve beş kaynak token}
        setup: |
          y, enc = (rng.uniform(-1.5, 1.5, size=(n, 4)).round(1) for n in (3, 5))
          shapes = dict(self_q=(4, 2), self_k=(4, 2), self_v=(4, 4), ff_in=(4, 6), ff_out=(6, 4))
          shapes.update(cross_q=(4, 2), cross_k=(4, 2), cross_v=(4, 4))
          p = {name: rng.uniform(-1, 1, size=shape).round(1) for name, shape in shapes.items()}
        call: &block decoder_block(y, enc, p)
        unchanged: [y, enc, p]
      - name: {en: A target longer than its source, tr: Kaynağından uzun bir hedef}
        hidden: true
        points: 2
        setup: |
          y, enc = rng.normal(size=(rng.integers(7, 10), 6)), rng.normal(size=(4, 6))
          shapes = dict(self_q=(6, 3), self_k=(6, 3), self_v=(6, 6), ff_in=(6, 12), ff_out=(12, 6))
          shapes.update(cross_q=(6, 3), cross_k=(6, 3), cross_v=(6, 6))
          p = {name: rng.normal(size=shape) / np.sqrt(shape[0]) for name, shape in shapes.items()}
        call: *block
      - name: {en: Every matrix square, tr: Bütün matrisler kare}
        hidden: true
        setup: |
          y, enc = rng.normal(size=(2, 5, 5))
          names = "self_q self_k self_v cross_q cross_k cross_v ff_in ff_out".split()
          p = {name: rng.normal(size=(5, 5)) / np.sqrt(5) for name in names}
        call: *block
      - name: {en: "Whole numbers, and a single target token", tr: Tam sayılar ve tek hedef token}
        setup: |
          y, enc = np.array([[1, 0, -2, 1], [0, 2, 1, -1], [3, -1, 0, 1]]), rng.integers(-2, 3, size=(2, 4))
          names = "self_q self_k self_v cross_q cross_k cross_v ff_in ff_out".split()
          p = {name: rng.uniform(-0.6, 0.6, size=(4, 4)).round(1) for name in names}
        call: (layer_norm(y), decoder_block(y, enc, p), decoder_block(y[:1], enc, p))
        unchanged: [y, enc, p]
    mistakes:
      - id: unbiased-variance
        replace: ["x.var(", "x.var(ddof=1, "]
        say:
          en: Your variance divides by one less than the row's width. Layer norm divides by the width.
          tr: Varyansta satır genişliğinin bir eksiğine bölüyorsun. Layer norm genişliğin kendisine böler.
      - id: epsilon-outside-root
        replace: ["np.sqrt(variance + 1e-5)", "(np.sqrt(variance) + 1e-5)"]
        say:
          en: You add $\varepsilon$ after taking the square root. Add it to the variance, inside the root.
          tr: $\varepsilon$ değerini karekökü aldıktan sonra ekliyorsun. Onu kökün içinde, varyansa ekle.
      - id: missing-epsilon
        replace: ["variance + 1e-5", variance]
        say:
          en: Your layer norm has no $\varepsilon$. Add `1e-5` to the variance before taking the root.
          tr: Yazdığın layer norm'da $\varepsilon$ yok. Karekökü almadan önce varyansa `1e-5` ekle.
      - id: missing-residual
        replace:
          - &sublayers |-
            x = layer_norm(y + attention(y, y, *own, causal=True))
                x = layer_norm(x + attention(x, enc, *cross, causal=False))
                return layer_norm(x + feed_forward(x, p["ff_in"], p["ff_out"]))
          - |-
            x = layer_norm(attention(y, y, *own, causal=True))
                x = layer_norm(attention(x, enc, *cross, causal=False))
                return layer_norm(feed_forward(x, p["ff_in"], p["ff_out"]))
        say:
          en: The residuals are missing. Add each sublayer's input to its output before you normalise.
          tr: Residual bağlantılar eksik. Normalize etmeden önce her alt katmanın girdisini çıktısına ekle.
      - id: norm-order
        replace:
          - *sublayers
          - |-
            x = y + attention(layer_norm(y), layer_norm(y), *own, causal=True)
                x = x + attention(layer_norm(x), enc, *cross, causal=False)
                return x + feed_forward(layer_norm(x), p["ff_in"], p["ff_out"])
        say:
          en: "You built a pre-norm block. This one is post-norm: add first, then normalise the sum."
          tr: "Pre-norm bir blok kurmuşsun. Bizimki post-norm: önce ekle, sonra toplamı normalize et."
      - id: residual-from-block-input
        replace: ["layer_norm(x + ", "layer_norm(y + "]
        say:
          en: >-
            You add the block's first input, `y`, every time. Each residual adds what went into that
            very sublayer.
          tr: >-
            Her seferinde bloğun ilk girdisi olan `y`'yi ekliyorsun. Her residual bağlantı, o alt
            katmana ne girdiyse onu ekler.
      - id: stale-queries
        replace: ["attention(x, enc", "attention(y, enc"]
        say:
          en: >-
            Your cross-attention makes its queries from the original `y`. Make them from the result
            of the first sublayer.
          tr: >-
            Cross-attention'da query'leri baştaki `y`'den üretiyorsun. Onları ilk alt katmanın
            sonucundan üret.
      - id: missing-mask
        replace: [causal=True, causal=False]
        say:
          en: Your self-attention can see later tokens. It needs the causal mask.
          tr: Self-attention adımında token'lar kendilerinden sonrakileri görüyor. Nedensel maskeyi ekle.
      - id: needless-mask
        replace: [causal=False, causal=True]
        say: *masked-cross
      - id: scale-by-model-width
        replace: ["k.shape[-1]", "x.shape[-1]"]
        say: *model-width
    hints:
      - en: >-
          Get `layer_norm` through its test first. `x.mean` and `x.var` work row by row if you give
          them `axis=-1, keepdims=True`.
        tr: >-
          Önce `layer_norm`'u kendi testinden geçir. `x.mean` ve `x.var`, `axis=-1, keepdims=True`
          verirsen satır satır çalışır.
      - en: >-
          One helper can serve both attentions. Give it the rows that look, the rows that are looked
          at, three matrices, and a flag for the mask. In self-attention both sets of rows are the same.
        tr: >-
          Tek bir yardımcı fonksiyon iki attention'a da yeter. Ona bakan satırları, bakılan satırları,
          üç matrisi ve maske olup olmadığını ver. Self-attention'da bakan da bakılan da aynı satırlardır.
      - en: >-
          Begin with `x = y`, then write `x = layer_norm(x + ...)` three times. Each `...` uses the
          newest `x`, and only the second uses `enc`.
        tr: >-
          `x = y` ile başla, sonra üç kez `x = layer_norm(x + ...)` yaz. Her `...` en güncel `x`'i
          kullanır; `enc` yalnızca ikincisinde geçer.
    explanation:
      en: >-
        Only self-attention passes information between target rows, and it is masked, so no row of
        the result depends on a later token. The result has the shape of `y`, so it can go straight
        into another block.
      tr: >-
        Hedef satırları arasında bilgi taşıyan tek adım self-attention'dır, o da maskelidir. Bu yüzden
        sonucun hiçbir satırı sonraki bir token'a bağlı değildir. Sonuç, şekli `y`'ninkiyle aynı olduğu
        için doğrudan yeni bir bloğa girebilir.

  - text:
      en: |
        ## Back to the cat

        A decoder is a stack of these blocks. Each has its own matrices, and all of them read the
        same `enc`. At the top, the last row, that of *cat*, is projected to one score for every
        token in the vocabulary, and a softmax turns the scores into probabilities. If training went
        well, *drank* comes first. It is appended to `y`, and the decoder runs again.

        For a full-size block, put back what we left out: several heads with their `w_o`, biases, and
        a gain in each layer norm. Your `multi_head`, `layer_norm` and `feed_forward` from earlier
        lessons have them all, and the three sublayers stay in the same order.

        A model that only continues a text has no source, so it drops the encoder and cross-attention.
        The block of such a **decoder-only** model is your `block` under a causal mask. The remaining
        lessons show how it learns, and how it writes.

        ## Check yourself

        Without looking back, can you:

        - say what would go wrong in training without the causal mask?
        - explain why neither a score of 0 nor a mask after the softmax will do?
        - give the shapes of both weight matrices for 6 target tokens and 9 source tokens?
        - say where the queries, keys and values of cross-attention come from?
        - list the three sublayers in order, and what follows each of them?

        If one of these makes you hesitate, go back to its section and work the numbers yourself.

        ## Further reading

        PyTorch's [TransformerDecoderLayer](https://pytorch.org/docs/2.5/generated/torch.nn.TransformerDecoderLayer.html)
        is this block as a library class. Look for your own choices among its parameters:
        `layer_norm_eps` is $\varepsilon$, and `norm_first` switches to pre-norm.
      tr: |
        ## Kediye dönelim

        Decoder, bu blokların üst üste dizilmesiyle oluşur. Her bloğun kendi matrisleri vardır, ama
        hepsi aynı `enc`'i okur. En üstte son satırdan, yani *sütü* satırından, bir projeksiyonla söz
        dağarcığındaki her token için bir skor elde edilir; softmax da bu skorları olasılığa çevirir.
        Eğitim iyi gittiyse ilk sırada *içti* çıkar. Bu token `y`'nin sonuna eklenir ve decoder yeniden
        çalışır.

        Eksiksiz bir blok için atladıklarımızı geri koyman yeter: birden çok head ve `w_o`, bias'lar, her
        layer norm'da bir çarpan. Önceki derslerdeki `multi_head`, `layer_norm` ve `feed_forward`
        fonksiyonlarında bunların hepsi var; üç alt katmanın sırası da değişmez.

        Yalnızca bir metni sürdüren modelin kaynak cümlesi olmaz; encoder'a da cross-attention'a da gerek
        kalmaz. Böyle bir **decoder-only** modelin bloğu, nedensel maskeyle çalışan `block` fonksiyonundur.
        Kalan derslerde bu modelin nasıl eğitildiğini ve nasıl yazdığını göreceksin.

        ## Kendini yokla

        Geri dönüp bakmadan yanıtlayabilir misin?

        - Nedensel maske olmasaydı eğitimde ne ters giderdi?
        - Skoru 0 yapmak da maskeyi softmax'tan sonra uygulamak da neden işe yaramaz?
        - Hedefte 6, kaynakta 9 token varken iki ağırlık matrisinin şekilleri ne olur?
        - Cross-attention'ın query, key ve value'ları nereden gelir?
        - Üç alt katman hangi sırayla çalışır, her birinin ardından ne gelir?

        Duraksadığın bir soru varsa ilgili bölüme dön ve sayıları bir de kendin hesapla.

        ## Meraklısına

        PyTorch'taki [TransformerDecoderLayer](https://pytorch.org/docs/2.5/generated/torch.nn.TransformerDecoderLayer.html)
        (İngilizce), bu bloğun kütüphanedeki karşılığıdır. Parametreleri arasında kendi seçimlerini
        ara: `layer_norm_eps` bizim $\varepsilon$ değerimizdir, `norm_first` ise pre-norm'a geçirir.
