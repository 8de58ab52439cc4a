format: 1
id: training
language: en
title: {en: Training, tr: Eğitim}
summary:
  en: Measure how badly a model predicts the next token, find out which way each number should move, and take a step.
  tr: Modelin sıradaki token'ı ne kadar kötü tahmin ettiğini ölç, her sayının hangi yöne gitmesi gerektiğini bul ve bir adım at.
steps:
  - text:
      en: |
        So far you have been handed every matrix. A new model starts with random ones, and after *The cat*
        it is as ready to say *purple* as *drank*. Nobody sets millions of numbers by hand. **How do random
        numbers turn into a model that writes?**

        By a loop of three moves: measure how wrong the model is, find out which way each number should go,
        and move them all a little. You need no calculus for this lesson. We will nudge a number, and watch
        what happens.

        ## The text is its own answer key

        A decoder ends with a projection that turns each row into **logits**, one for every token in the
        vocabulary. They are that row's guess at the *next* token. And we know the right answer, the
        **target**, because it stands in the text. Here that word means one token, and no longer a whole sentence:

        | Row | May see | Target |
        |---|---|---|
        | 0 | *The* | *cat* |
        | 1 | *The cat* | *drank* |
        | 2 | *The cat drank* | *milk* |

        Four tokens give three exercises. The targets are the text itself, **shifted** by one place. The
        last token gets no exercise, since we do not know what follows it.
      tr: |
        Şimdiye kadar bütün matrisler sana hazır verildi. Yeni bir model ise rastgele matrislerle başlar;
        *Kedi sütü* sözlerinin ardından *içti* demeye ne kadar yatkınsa *mor* demeye de o kadar yatkındır.
        Milyonlarca sayıyı kimse elle ayarlamaz. **Peki rastgele sayılar, yazı yazan bir modele nasıl dönüşür?**

        Üç adımlık bir döngüyle: modelin ne kadar yanıldığını ölç, her sayının hangi yöne gitmesi gerektiğini
        bul, hepsini biraz o yöne kaydır. Bu ders için türev bilmen gerekmiyor. Bir sayıyı azıcık oynatıp ne
        olduğuna bakacağız.

        ## Yanıt anahtarı metnin kendisi

        Decoder'ın sonunda, her satırı **logit**'lere çeviren bir projeksiyon vardır; söz dağarcığındaki her
        token'a bir logit düşer. Bunlar o satırın *sıradaki* token için tahminidir. Doğru yanıtı, yani
        **hedefi** de biliyoruz, çünkü metinde yazıyor. Bu derste hedef, bütün bir cümle değil, tek bir token:

        | Satır | Görebildiği | Hedef |
        |---|---|---|
        | 0 | *Kedi* | *sütü* |
        | 1 | *Kedi sütü* | *hemen* |
        | 2 | *Kedi sütü hemen* | *içti* |

        Dört token'dan üç alıştırma çıkar. Hedefler, metnin bir konum **kaydırılmış** hâlidir. Ardından ne
        geldiğini bilmediğimiz için son token'a alıştırma düşmez.

  - id: shifted-pairs
    type: blank
    params:
      _distinct: rng.permutation(10)[:rng.integers(5, 8)]
      i: rng.integers(0, len(_distinct) - 3)
      j: rng.integers(i + 2, len(_distinct) - 1)
      repeated: _distinct[i]
      ids: '[repeated if at == j else token for at, token in enumerate(_distinct)]'
      exercises: len(ids) - 1
      target_i: ids[i + 1]
      target_j: ids[j + 1]
    variants: 16
    example: {_distinct: '[5, 2, 7, 0, 9]', i: 1, j: 3}
    prompt:
      en: A text has the ids `{{ids}}`. Count the rows from 0.
      tr: Bir metnin id'leri `{{ids}}`. Satırları 0'dan başlayarak say.
    text:
      en: It gives ____ exercises. The target of row {{i}} is the id ____, and that of row {{j}} is the id ____.
      tr: Bu metinden ____ alıştırma çıkar. {{i}} numaralı satırın hedefi ____, {{j}} numaralı satırın hedefi ____ id'sidir.
    answers: [{number: '{{exercises}}'}, {number: '{{target_i}}'}, {number: '{{target_j}}'}]
    hints:
      - en: Write the list twice, with the second copy moved one place to the left.
        tr: Listeyi alt alta iki kez yaz; ikincisini bir konum sola kaydır.
    explanation:
      en: >-
        The inputs are `ids[:-1]`, all but the last, and the targets `ids[1:]`, all but the first. Rows {{i}} and
        {{j}} both hold the id {{repeated}} but have different targets; their context has to tell them apart.
      tr: >-
        Girdiler `ids[:-1]` (sonuncu hariç hepsi), hedefler `ids[1:]` (ilki hariç hepsi) olur. {{i}} ve {{j}} numaralı
        satırların ikisinde de {{repeated}} var, ama hedefleri farklı; onları bağlamları ayırt etmeli.

  - text:
      en: |
        ## One number for being wrong

        Take a vocabulary of three tokens, and a row with the logits $(2, 1, 0)$. The softmax gives
        $(0.665, 0.245, 0.090)$. Say the target is the middle token: the model gave the truth a probability
        of only 0.245, or more exactly $p = 0.2447$.

        We turn that into a penalty, the **loss**: $-\ln p$. The natural logarithm $\ln$, `np.log` in numpy,
        undoes `np.exp`. It asks to what power $e$ must be raised to give $p$. For a probability that power is
        0 or negative, hence the minus sign.

        | Probability of the target | Loss |
        |---|---|
        | 1 | 0 |
        | 0.5 | 0.693 |
        | 0.2447 | 1.408 |
        | 0.1 | 2.303 |
        | 0.01 | 4.605 |

        Being sure and right costs nothing, and ruling out the truth costs a lot. The mean of this penalty over
        all rows is the **cross-entropy** loss.
      tr: |
        ## Yanılgıyı tek sayıyla ölçmek

        Söz dağarcığında üç token olsun; bir satırın logit'leri de $(2, 1, 0)$. Softmax bunları
        $(0.665, 0.245, 0.090)$ yapar. Hedef ortadaki token ise model doğru yanıta yalnızca 0.245, daha
        hassas yazarsak $p = 0.2447$ olasılık vermiş demektir.

        Bunu **kayıp** (loss) denen bir cezaya çeviririz: $-\ln p$. numpy'da `np.log` diye yazılan doğal logaritma
        $\ln$, `np.exp`'in tersidir: "$e$ sayısının kaçıncı kuvveti $p$ eder?" sorusunu yanıtlar. Olasılıklar için
        bu kuvvet 0 ya da negatif çıkar; baştaki eksi işareti bundandır.

        | Hedefin olasılığı | Kayıp |
        |---|---|
        | 1 | 0 |
        | 0.5 | 0.693 |
        | 0.2447 | 1.408 |
        | 0.1 | 2.303 |
        | 0.01 | 4.605 |

        Emin olup doğru bilmenin cezası yok; doğru yanıta hiç ihtimal vermemenin cezası ise ağır. Bu cezanın bütün
        satırlardaki ortalamasına **cross-entropy** (çapraz entropi) kaybı denir.

  - id: loss-of-a-row
    type: match
    prompt:
      en: In each case the target is the **first** token. Match the model's guess to its loss.
      tr: Her durumda hedef **ilk** token. Modelin tahminini kaybıyla eşleştir.
    pairs:
      - [{id: even, text: {en: "Logits $(4, 4)$", tr: "Logit'ler $(4, 4)$"}}, {id: half, text: "0.693"}]
      - [{id: wrong, text: {en: "Probabilities $(0.01, 0.5, 0.49)$", tr: "Olasılıklar $(0.01, 0.5, 0.49)$"}}, {id: hundredth, text: "4.605"}]
      - [{id: ten, text: {en: Ten logits that are all 0, tr: Hepsi 0 olan on logit}}, {id: tenth, text: "2.303"}]
      - [{id: sure, text: {en: "Logits $(20, 0, 0)$", tr: "Logit'ler $(20, 0, 0)$"}}, {id: none, text: "0.000"}]
    distractors:
      - {id: negative, text: "-0.693"}
    hints:
      - en: Find the probability of the first token. Logits have to go through the softmax first.
        tr: İlk token'ın olasılığını bul. Logit'lerin önce softmax'tan geçmesi gerekir.
    explanation:
      en: >-
        The target gets 0.5, 0.01, 0.1 and almost 1. Guessing evenly among 10 tokens costs $\ln 10 = 2.303$; so an
        untrained model's loss is about the logarithm of its vocabulary's size.
      tr: >-
        Hedefin olasılıkları 0.5, 0.01, 0.1 ve neredeyse 1. On token'a eşit olasılık vermenin bedeli $\ln 10 = 2.303$
        olur; yani eğitilmemiş bir modelin kaybı, söz dağarcığındaki token sayısının logaritmasına yakındır.

  - text:
      en: |
        In code there is a trap. For the logits $(1000, 0)$, even a stable softmax rounds the second probability to
        exactly 0, and `np.log(0)` is `-inf`. The way out is never to form the probability. A logarithm turns a
        division into a subtraction, so with `z` for the logits less their maximum:

        $$
        -\ln p = \ln\left(\text{sum of } e^{z}\right) - z_{\text{target}}
        $$

        For $(2, 1, 0)$, `z` is $(0, -1, -2)$ and the sum is 1.503. The loss is $0.408 - (-1) = 1.408$, as before.

        To pick one entry from each row, index with two lists, one of rows and one of columns. `np.arange(n)` gives
        the row numbers from 0 to `n - 1`.

        ```python
        >>> a = np.array([[10, 11, 12], [20, 21, 22]])
        >>> print(a[np.arange(2), [2, 0]])
        [12 20]
        ```
      tr: |
        Kodda bir tuzak var. Logit'ler $(1000, 0)$ ise kararlı softmax bile ikinci olasılığı tam 0'a yuvarlar;
        `np.log(0)` da `-inf` verir. Çare, olasılığı hiç hesaplamamak. Logaritma bölmeyi çıkarmaya çevirir; her
        logit'ten en büyüğünü çıkarıp sonuca `z` dersek:

        $$
        -\ln p = \ln\left(e^{z} \text{ toplamı}\right) - z_{\text{hedef}}
        $$

        $(2, 1, 0)$ için `z`, $(0, -1, -2)$ olur; toplam da 1.503. Kayıp yine $0.408 - (-1) = 1.408$ çıkar.

        Her satırdan bir eleman seçmek için iki listeyle indeksle: biri satırları, öteki sütunları söylesin.
        `np.arange(n)`, 0'dan `n - 1`'e kadar olan satır numaralarını verir.

        ```python
        >>> a = np.array([[10, 11, 12], [20, 21, 22]])
        >>> print(a[np.arange(2), [2, 0]])
        [12 20]
        ```

  - id: cross-entropy-loss
    type: code
    provides: [cross_entropy]
    prompt:
      en: |
        Write `cross_entropy(logits, targets)`. `logits` has shape `(n, vocab)`, with a column for each token of the
        vocabulary, and `n` may be 1. `targets` is an array of `n` ids, one for each row; they are already shifted.

        Return one number: the **mean** of the rows' losses, with the natural logarithm. It must stay right when logits
        are near 1000, and when a target's logit is 1000 less than another in its row. Do not round, and leave the
        arguments unchanged.
      tr: |
        `cross_entropy(logits, targets)` fonksiyonunu yaz. `logits`, `(n, vocab)` şeklinde: söz dağarcığındaki her token'a
        bir sütun düşüyor ve `n` 1 de olabilir. `targets`,
        her satır için bir tane olmak üzere `n` id içeren bir dizi; kaydırma zaten yapılmış.

        Tek bir sayı döndür: satır kayıplarının **ortalaması**. Doğal logaritma kullan. Logit'ler 1000 dolayındayken de,
        hedefin logit'i aynı satırdaki bir başkasından 1000 eksikken de sonuç doğru çıkmalı. Yuvarlama yapma, argümanları
        değiştirme.
    starter:
      en: |
        import numpy as np

        def cross_entropy(logits, targets):
            # Find each row's loss, then take their mean.
            ...
      tr: |
        import numpy as np

        def cross_entropy(logits, targets):
            # Her satırın kaybını bul, sonra ortalamalarını al.
            ...
    solution: |
      import numpy as np

      def cross_entropy(logits, targets):
          z = logits - logits.max(axis=-1, keepdims=True)
          log_p = z - np.log(np.exp(z).sum(axis=-1, keepdims=True))
          return -log_p[np.arange(len(targets)), targets].mean()
    tests:
      - name: {en: Two rows, tr: İki satır}
        setup: logits, targets = np.array([[2.0, 1.0, 0.0], [0.5, -1.0, 1.5]]), np.array([1, 2])
        call: &loss cross_entropy(logits, targets)
        unchanged: [logits, targets]
      - name: {en: One row that is sure and wrong, tr: Emin olup yanılan tek bir satır}
        setup: logits, targets = np.array([[1000.0, 0.0, 999.0]]), np.array([1])
        call: *loss
      - name: {en: As many rows as tokens in the vocabulary, tr: Söz dağarcığındaki token kadar satır}
        hidden: true
        setup: logits, targets = rng.normal(size=(5, 5)), rng.integers(0, 5, size=5)
        call: *loss
      - name: {en: Rows of very different sizes, tr: Büyüklükleri çok farklı satırlar}
        hidden: true
        setup: |
          logits = rng.normal(size=(4, 7)) + np.array([[1000], [0], [-1000], [3]])
          targets = rng.integers(0, 7, size=4)
        call: *loss
      - name: {en: "Whole numbers, and a tie", tr: Tam sayılar ve bir eşitlik}
        setup: logits, targets = np.array([[2, 2, 0], [-1, 0, 3]]), np.array([0, 1])
        call: cross_entropy(logits, targets)
        unchanged: [logits, targets]
    mistakes:
      - id: loss-summed
        replace: [".mean()", ".sum()"]
        say:
          en: You add the rows' losses up, so a longer text always looks worse. Take their mean.
          tr: Satır kayıplarını topluyorsun; böyle olunca uzun metin hep daha kötü görünür. Ortalamalarını al.
      - id: loss-sign
        replace: ["return -log_p", "return log_p"]
        say:
          en: Your loss has the wrong sign. The logarithm of a probability is never positive, and a loss is never negative.
          tr: Kaybın işareti ters. Bir olasılığın logaritması pozitif olamaz, kayıp ise negatif olamaz.
      - id: log-of-zero
        replace: ["z - np.log(np.exp(z).sum(axis=-1, keepdims=True))", "np.log(np.exp(z) / np.exp(z).sum(axis=-1, keepdims=True))"]
        say:
          en: You take the logarithm of a probability that has been rounded to 0. Use the form with the subtraction.
          tr: Sıfıra yuvarlanmış bir olasılığın logaritmasını alıyorsun. Formülün çıkarmalı biçimini kullan.
      - id: missing-max-subtraction
        replace: ["logits - logits.max(axis=-1, keepdims=True)", logits]
        say:
          en: "`np.exp` overflows on large logits. Take each row's maximum off first."
          tr: Büyük logit'lerde `np.exp` taşıyor. Önce her satırdan kendi en büyüğünü çıkar.
      - id: every-target-in-every-row
        replace: ["np.arange(len(targets)), targets", ":, targets"]
        say:
          en: You pick all the targets from every row. Each row has only its own, so index the rows with `np.arange`.
          tr: Her satırdan bütün hedefleri seçiyorsun. Her satırın tek bir hedefi var; satırları `np.arange` ile indeksle.
    hints:
      - en: Begin as in your softmax, by taking off each row's maximum. Then do not divide.
        tr: Softmax'taki gibi, her satırdan en büyüğünü çıkararak başla. Ama sonra bölme yapma.
      - en: You need two numbers from each row of `z`, the logarithm of the sum of `np.exp(z)`, and the target's entry.
        tr: "`z`'nin her satırından iki sayı gerekiyor: `np.exp(z)` toplamının logaritması ve hedefe karşılık gelen eleman."
      - en: These are `np.log(np.exp(z).sum(axis=-1))` and `z[np.arange(len(z)), targets]`. Subtract, and take the mean.
        tr: Bunlar `np.log(np.exp(z).sum(axis=-1))` ve `z[np.arange(len(z)), targets]`. Farklarını bul, ortalamasını al.
    explanation:
      en: >-
        The largest entry of `z` is 0, so the sum is at least 1, and its logarithm is always safe. A model that is sure
        and wrong gets a large loss, but a finite one, from which it can learn.
      tr: >-
        `z`'nin en büyük elemanı 0 olduğundan toplam en az 1'dir; logaritması da hiç sorun çıkarmaz. Emin olup yanılan
        model büyük ama sonlu bir kayıp alır, dolayısıyla ondan ders çıkarabilir.

  - id: loss-of-a-text
    type: code
    uses: [cross_entropy]
    prompt:
      en: |
        A model has read a whole text, whose `ids` are an array of `n` ids, at least 2. It returned `logits` of shape
        `(n, vocab)`: one row for **every** token, the last one too.

        Write `text_loss(logits, ids)`, the mean loss over all the rows that have a next token. Use your
        `cross_entropy(logits, targets)`, and do not round.
      tr: |
        Bir model bir metnin tamamını okumuş. `ids`, metnin `n` id'sini içeren bir dizi; `n` en az 2. Model `(n, vocab)`
        şeklinde `logits` döndürmüş: sonuncusu dâhil **her** token için bir satır.

        Ardından bir token gelen bütün satırların ortalama kaybını veren `text_loss(logits, ids)` fonksiyonunu yaz. Yazdığın
        `cross_entropy(logits, targets)` fonksiyonunu kullan; yuvarlama yapma.
    starter:
      en: |
        import numpy as np

        def text_loss(logits, ids):
            # Line each row up with the token that it should predict.
            ...
      tr: |
        import numpy as np

        def text_loss(logits, ids):
            # Her satırı, tahmin etmesi gereken token'la eşleştir.
            ...
    solution: |
      import numpy as np

      def text_loss(logits, ids):
          return cross_entropy(logits[:-1], ids[1:])
    tests:
      - name: {en: A text of three tokens, tr: Üç token'lık bir metin}
        setup: |
          logits = np.array([[0.0, 1.0, 3.0, 0.5], [0.5, 2.0, 0.0, -1.0], [1.0, 0.0, 0.5, 2.0]])
          ids = np.array([0, 2, 1])
        call: &text text_loss(logits, ids)
      - name: {en: A longer text, tr: Daha uzun bir metin}
        hidden: true
        setup: logits, ids = rng.normal(size=(8, 5)), rng.permutation(8) % 5
        call: *text
      - name: {en: "The shortest text, with whole numbers", tr: "En kısa metin, tam sayılarla"}
        setup: logits, ids = np.array([[0, 2, 1], [3, 0, -1]]), np.array([1, 2])
        call: text_loss(logits, ids)
    mistakes:
      - id: targets-not-shifted
        replace: ["logits[:-1], ids[1:]", "logits, ids"]
        say:
          en: You score each row against its own token, which it can see. That would train the model to copy.
          tr: Her satırı, zaten gördüğü kendi token'ıyla karşılaştırıyorsun. Böyle eğitilen model yalnızca kopyalamayı öğrenir.
      - id: shifted-backwards
        replace: ["logits[:-1], ids[1:]", "logits[1:], ids[:-1]"]
        say:
          en: You score each row against the token before it. Shift the other way.
          tr: Her satırı kendinden önceki token'la karşılaştırıyorsun. Ters yöne kaydır.
      - id: targets-wrap-around
        replace: ["logits[:-1], ids[1:]", "logits, np.roll(ids, -1)"]
        say:
          en: Your last row is asked to predict the first token. It has no target, so leave it out.
          tr: Son satırdan ilk token'ı tahmin etmesini istiyorsun. Onun hedefi yok; o satırı hesaba katma.
    hints:
      - en: One row has no target, and one token is nobody's target. Which are they?
        tr: Bir satırın hedefi yok, bir token da kimsenin hedefi değil. Bunlar hangileri?
      - en: "`a[1:]` drops the first entry or row, and `a[:-1]` the last. Each argument needs one of the two."
        tr: "`a[1:]` ilk elemanı ya da satırı, `a[:-1]` sonuncusunu atar. İki argümana da bunlardan biri gerekiyor."
    explanation:
      en: >-
        Row 0 meets id 1, row 1 meets id 2, and so on. Forgetting this shift is a quiet bug: the loss falls beautifully,
        because copying is easy, and the model learns nothing about what comes next.
      tr: >-
        0 numaralı satır 1 numaralı token'la, 1 numaralı satır 2 numaralı token'la eşleşir. Kaydırmayı unutmak sinsi bir
        hatadır: kopyalamak kolay olduğundan kayıp güzelce düşer, ama model sırada ne geleceğini hiç öğrenmez.

  - text:
      en: |
        ## Nudge a number, watch the loss

        Back to the logits $(2, 1, 0)$, with the middle token as the target and a loss of 1.40761. Which way should each
        logit move? Try it: add 0.01 to one of them, leave the others alone, and work out the loss again.

        | Logits | Loss | Change | Change ÷ 0.01 |
        |---|---|---|---|
        | (**2.01**, 1, 0) | 1.41427 | +0.00666 | 0.67 |
        | (2, **1.01**, 0) | 1.40006 | −0.00754 | −0.75 |
        | (2, 1, **0.01**) | 1.40851 | +0.00090 | 0.09 |

        The last column is the **slope**: how fast the loss changes for each unit that the number rises. A positive slope
        says that raising the number makes things worse, and a negative one that it helps. A slope near 0 says that this
        number hardly matters just now.

        The slopes of all the numbers together, in the shape of those numbers, are the **gradient**. Here it is
        $(0.67, -0.75, 0.09)$.
      tr: |
        ## Bir sayıyı oynat, kayba bak

        $(2, 1, 0)$ logit'lerine dönelim. Hedef ortadaki token, kayıp 1.40761. Hangi logit hangi yöne gitmeli? Deneyelim:
        birine 0.01 ekle, ötekilere dokunma ve kaybı yeniden hesapla.

        | Logit'ler | Kayıp | Değişim | Değişim ÷ 0.01 |
        |---|---|---|---|
        | (**2.01**, 1, 0) | 1.41427 | +0.00666 | 0.67 |
        | (2, **1.01**, 0) | 1.40006 | −0.00754 | −0.75 |
        | (2, 1, **0.01**) | 1.40851 | +0.00090 | 0.09 |

        Son sütuna **eğim** denir: sayıdaki birim artış başına kaybın ne hızla değiştiğini söyler. Eğim pozitifse sayıyı
        büyütmek işleri kötüleştirir, negatifse düzeltir. Eğim 0'a yakınsa o sayının şu an pek bir etkisi yoktur.

        Bütün sayıların eğimlerini, o sayılarla aynı düzende yazarsan **gradyanı** elde edersin. Burada gradyan
        $(0.67, -0.75, 0.09)$.

  - id: slope-by-nudging
    type: blank
    params:
      _start: rng.integers(2, 10) / 10
      _loss: rng.integers(2, 7) / 2
      slope: rng.integers(-8, -1)
      change: 0.02 * slope
      rise: abs(change) / 2
      forecast: _loss + rise
      start: f'{_start:.2f}'
      raised: f'{_start + 0.02:.2f}'
      lowered: f'{_start - 0.01:.2f}'
      loss: f'{_loss:.3f}'
      new_loss: f'{_loss + change:.3f}'
    variants: 16
    example: {_start: 0.5, _loss: 2.0, slope: -3}
    prompt:
      en: One of a model's numbers is {{start}}, and the loss is {{loss}}. You raise the number to {{raised}}, and the loss becomes {{new_loss}}.
      tr: Modelin sayılarından biri {{start}} iken kayıp {{loss}}. Sayıyı {{raised}} yapıyorsun, kayıp {{new_loss}} oluyor.
    text:
      en: The slope is ____. At {{lowered}}, you would expect a loss of about ____.
      tr: Eğim ____ olur. Sayı {{lowered}} olsaydı kaybın yaklaşık ____ çıkmasını beklerdin.
    answers: [{number: '{{slope}}', atol: 0.01}, {number: '{{forecast}}', atol: 0.002}]
    hints:
      - en: Divide the change in the loss, with its sign, by the size of the nudge.
        tr: Kayıptaki değişimi, işaretiyle birlikte, sayıdaki değişime böl.
      - en: From {{start}} to {{lowered}} is half as far, and the other way.
        tr: Sayıyı {{start}} yerine {{lowered}} yapmak, ters yönde ve yarı büyüklükte bir değişimdir.
    explanation:
      en: >-
        ${{change}} / 0.02 = {{slope}}$. A nudge of $-0.01$ should then change the loss by
        ${{slope}} \cdot (-0.01) = {{rise}}$. Such a forecast holds only for small moves, since the slope itself
        changes as you go.
      tr: >-
        `{{change}} / 0.02 = {{slope}}`. Öyleyse sayıyı `-0.01` kadar oynatmak kaybı `{{slope}} * (-0.01) = {{rise}}`
        değiştirmeli. Eğim de yol boyunca değiştiği için bu öngörü yalnızca küçük adımlarda tutar.

  - text:
      en: |
        ## A shortcut to the slopes

        Nudging always works, but it takes a run of the model for every single number. Luckily, our slopes look familiar:

        | | First | Middle (target) | Last |
        |---|---|---|---|
        | Probability | 0.665 | 0.245 | 0.090 |
        | What it should have been | 0 | 1 | 0 |
        | Difference | 0.665 | −0.755 | 0.090 |
        | Slope, by nudging | 0.67 | −0.75 | 0.09 |

        This is no accident: the smaller the nudge, the better they agree. **The gradient of a row's loss is its
        probabilities, with 1 taken off at the target.** Each wrong token is blamed for just as much as it took.

        With `n` rows, the loss is their mean. A logit touches only its own row, which counts for one part in `n`, so every
        slope is divided by `n`.
      tr: |
        ## Eğimlere giden kestirme

        Sayıları tek tek oynatmak her zaman sonuç verir, ama her bir sayı için modeli baştan çalıştırmak gerekir. Neyse ki bulduğumuz eğimler
        tanıdık geliyor:

        | | İlk | Ortadaki (hedef) | Son |
        |---|---|---|---|
        | Olasılık | 0.665 | 0.245 | 0.090 |
        | Olması gereken | 0 | 1 | 0 |
        | Fark | 0.665 | −0.755 | 0.090 |
        | Oynatarak bulunan eğim | 0.67 | −0.75 | 0.09 |

        Bu bir rastlantı değil: sayıyı ne kadar az oynatırsan iki satır o kadar iyi örtüşür. **Bir satırın gradyanını bulmak
        için olasılıkları yaz ve yalnızca hedefinkinden 1 çıkar.** Her yanlış token, kaptığı olasılık kadar sorumlu tutulur.

        `n` satır varsa kayıp bunların ortalamasıdır. Bir logit yalnızca kendi satırını etkiler, o satırın ortalamadaki payı da
        `n`'de birdir. Bu yüzden bütün eğimler `n`'ye bölünür.

  - id: gradient-by-hand
    type: matrix
    params:
      first: tuple(rng.permutation(rng.choice([[0.6, 0.2, 0.2], [0.8, 0.1, 0.1], [0.6, 0.3, 0.1]])))
      second: tuple(rng.permutation(rng.choice([[0.4, 0.4, 0.2], [0.5, 0.3, 0.2], [0.7, 0.2, 0.1]])))
      target0: np.argmax(first)
      target1: np.argmin(second)
      _differences: np.array([first, second]) - np.eye(3)[[target0, target1]]
      alone: tuple(_differences[0])
      gradient: _differences / 2
    require:
      - target0 != target1
    variants: 16
    example: {first: '(0.2, 0.6, 0.2)', second: '(0.4, 0.4, 0.2)'}
    prompt:
      en: >-
        Two rows have the probabilities ${{first}}$ and ${{second}}$. Their targets are the ids {{target0}} and
        {{target1}}, counted from 0. Give the gradient of the **mean** loss with respect to the logits.
      tr: >-
        İki satırın olasılıkları `{{first}}` ve `{{second}}`. Hedefleri, 0'dan başlayarak sayınca, sırasıyla
        {{target0}} ve {{target1}} numaralı token'lar. **Ortalama** kaybın logit'lere göre gradyanını yaz.
    answer: '{{gradient}}'
    hints:
      - en: In each row, exactly one entry turns negative.
        tr: Her satırda tam bir eleman negatife döner.
      - en: The first row alone would give ${{alone}}$. But it is one row of two.
        tr: İlk satır tek başına olsaydı `{{alone}}` çıkardı. Ama o, iki satırdan yalnızca biri.
    explanation:
      en: >-
        Take 1 off at each target, and halve everything. The second row was further from the truth, so its slopes are steeper.
        Each row adds up to 0, because raising all of its logits together changes nothing.
      tr: >-
        Hedeflerden 1 çıkar, sonra hepsini ikiye böl. İkinci satır daha çok yanıldığı için eğimleri daha dik. Bir satırın bütün
        logit'lerini birlikte artırmak hiçbir şeyi değiştirmediğinden her satırın toplamı 0'dır.

  - id: loss-gradient
    type: code
    uses: [softmax]
    provides: [loss_gradient]
    prompt:
      en: |
        Write `loss_gradient(logits, targets)` with your `softmax`. As before, `logits` has shape `(n, vocab)`, `n` may be 1,
        and `targets` is an array of `n` ids. Return the gradient of the **mean** loss with respect to the logits, of shape
        `(n, vocab)`.

        Use the shortcut, which is exact, rather than nudging. Logits may be near 1000. Do not round, and leave the arguments
        unchanged. Indexing with two lists also works for changing entries: `a[rows, columns] += 5`.
      tr: |
        Yazdığın `softmax`'ı kullanarak `loss_gradient(logits, targets)` fonksiyonunu yaz. `logits` yine `(n, vocab)` şeklinde
        (`n` 1 de olabilir), `targets` de `n` id içeren bir dizi. **Ortalama** kaybın logit'lere göre gradyanını, `(n, vocab)`
        şeklinde bir dizi olarak döndür.

        Sayıları tek tek oynatma; tam sonuç veren kestirmeyi kullan. Logit'ler 1000 dolayında olabilir. Yuvarlama yapma,
        argümanları değiştirme. İki listeyle indeksleyerek elemanları değiştirebilirsin de: `a[rows, columns] += 5`.
    starter:
      en: |
        import numpy as np

        def loss_gradient(logits, targets):
            # One slope for each logit.
            ...
      tr: |
        import numpy as np

        def loss_gradient(logits, targets):
            # Her logit için bir eğim.
            ...
    solution: |
      import numpy as np

      def loss_gradient(logits, targets):
          n = len(targets)
          slopes = softmax(logits)
          slopes[np.arange(n), targets] -= 1
          return slopes / n
    tests:
      - name: {en: Two rows, tr: İki satır}
        setup: logits, targets = np.array([[2.0, 1.0, 0.0], [0.5, -1.0, 1.5]]), np.array([1, 2])
        call: &gradient loss_gradient(logits, targets)
        unchanged: [logits, targets]
      - name: {en: Targets that repeat, tr: Yinelenen hedefler}
        hidden: true
        setup: logits, targets = rng.normal(size=(5, 5)), rng.integers(0, 4, size=5)
        call: *gradient
      - name: {en: One row of large logits, tr: Büyük logit'lerden oluşan tek bir satır}
        hidden: true
        setup: logits, targets = 1000 + rng.normal(size=(1, 6)), rng.integers(0, 6, size=1)
        call: *gradient
      - name: {en: Whole numbers, tr: Tam sayılar}
        setup: logits, targets = np.array([[2, 1, 0], [0, -1, 3]]), np.array([0, 1])
        call: loss_gradient(logits, targets)
        unchanged: [logits, targets]
    mistakes:
      - id: gradient-of-sum
        replace: ["slopes / n", slopes]
        say:
          en: This is the gradient of the sum of the losses. For their mean, divide by the number of rows.
          tr: Bu, kayıpların toplamının gradyanı. Ortalamanın gradyanı için satır sayısına böl.
      - id: gradient-sign
        replace: ["slopes / n", "-slopes / n"]
        say:
          en: Your signs are reversed. Raising the target's logit lowers the loss, so that slope is the negative one.
          tr: İşaretler ters. Hedefin logit'ini artırmak kaybı düşürür; negatif olması gereken eğim onunkidir.
      - id: gradient-from-logits
        replace: ["softmax(logits)", "logits.copy()"]
        say:
          en: You take 1 off the logits themselves. Turn them into probabilities first.
          tr: 1'i doğrudan logit'lerden çıkarıyorsun. Önce onları olasılığa çevir.
      - id: every-target-in-every-row
        replace: ["np.arange(n), targets", ":, targets"]
        say:
          en: You take 1 off whole columns. Each row loses it at its own target only.
          tr: 1'i sütunların tamamından çıkarıyorsun. Her satırda yalnızca o satırın hedefinden çıkarmalısın.
    hints:
      - en: Do what you did by hand. It was three steps, and the first gave probabilities.
        tr: Elle yaptığının aynısını yap. Üç adım vardı; ilki olasılıkları veriyordu.
      - en: The entries to change are the ones that you picked in `cross_entropy`, one in each row.
        tr: Değiştireceğin elemanlar, `cross_entropy` içinde seçtiklerinle aynı; her satırda bir tane.
      - en: With the probabilities in `slopes`, write `slopes[np.arange(n), targets] -= 1`. Then remember the mean.
        tr: Olasılıklar `slopes` içindeyse `slopes[np.arange(n), targets] -= 1` yaz. Sonra ortalamayı unutma.
    explanation:
      en: >-
        One softmax gives all the slopes at once. Nudging remains useful as a check: when people write a new gradient, they
        nudge a few numbers and see whether the two agree.
      tr: >-
        Tek bir softmax bütün eğimleri birden verir. Oynatma yöntemi ise sağlama için işe yarar: yeni bir gradyan kodu yazanlar
        birkaç sayıyı oynatıp iki sonucun tutup tutmadığına bakar.

  - text:
      en: |
        ## A step downhill

        The gradient points uphill, so we go the other way. From each number we subtract its slope, times a **learning rate**
        that sets the size of the step. With a rate of 0.5:

        $$
        (2, 1, 0) - 0.5 \cdot (0.665, -0.755, 0.090) \approx (1.67, 1.38, -0.05)
        $$

        The target's probability rises from 0.245 to 0.388, and the loss falls from 1.408 to 0.947. Repeating this is
        **gradient descent**. With too small a rate it crawls; with too large a rate it can overshoot, and the loss goes up.

        But a model does not store logits. It makes them, as `logits = x @ w`, and it is `w` that must learn. Suppose an entry
        of `w` is multiplied by the input 3 on its way into a logit. Nudge the entry by 0.01, and the logit moves by 0.03. So
        the entry's slope is 3 times the logit's: **input times slope**, added up over the rows. One product does that for all of `w`:

        ```python
        w_slopes = x.T @ logit_slopes    # (d, n) @ (n, vocab): the shape of w
        ```

        Handing slopes back like this, through one layer after another, is **backpropagation**. It reaches every matrix of every
        block, and the embeddings too. Libraries do it for you; here you train the last projection alone.
      tr: |
        ## Yokuş aşağı bir adım

        Gradyan yokuş yukarıyı gösterir; biz ters yöne gideriz. Her sayıdan, eğiminin **öğrenme oranıyla** çarpımını çıkarırız.
        Adımın büyüklüğünü bu oran belirler. Oran 0.5 olsun:

        $$
        (2, 1, 0) - 0.5 \cdot (0.665, -0.755, 0.090) \approx (1.67, 1.38, -0.05)
        $$

        Hedefin olasılığı 0.245'ten 0.388'e çıkar, kayıp 1.408'den 0.947'ye iner. Bunu yinelemeye **gradyan inişi** denir. Oran
        çok küçükse iniş bitmek bilmez; çok büyükse çukurun öbür yanına atlayabilirsin ve kayıp artar.

        Ne var ki model logit'leri saklamaz, `logits = x @ w` diye üretir; öğrenmesi gereken `w`'dur. `w`'nun bir elemanı, logit'e
        katılırken 3 değerindeki bir girdiyle çarpılıyor olsun. Elemanı 0.01 oynatırsan logit 0.03 oynar. Demek ki elemanın eğimi
        logit'inkinin 3 katıdır: **girdi çarpı eğim**, bütün satırlar için toplanır. Tek bir çarpım bunu `w`'nun tamamı için yapar:

        ```python
        w_slopes = x.T @ logit_slopes    # (d, n) @ (n, vocab): w'nun şekli
        ```

        Eğimleri böyle katman katman geriye aktarmaya **geri yayılım** (backpropagation) denir. Geri yayılım her bloğun her matrisine,
        embedding'lere kadar ulaşır. Bunu kütüphaneler senin yerine yapar; burada yalnızca son projeksiyonu eğiteceksin.

  - id: descend-on-projection
    type: code
    uses: [loss_gradient]
    prompt:
      en: |
        Write `train(x, w, targets, rate, steps)`. `x` is `(n, d)` and stays fixed, `w` is `(d, vocab)`, and the logits are `x @ w`.
        `w` holds floats. `targets` has one id for each row, already shifted.

        Take `steps` steps of gradient descent on `w`, each with the learning rate `rate` and with slopes worked out afresh, and
        return the last `w`. Your `loss_gradient(logits, targets)` gives the logits' slopes for the mean loss. Do not round, and
        leave the arguments unchanged, `w` too.
      tr: |
        `train(x, w, targets, rate, steps)` fonksiyonunu yaz. `(n, d)` şeklindeki `x` sabit kalıyor; `w`, `(d, vocab)` şeklinde;
        logit'ler de `x @ w`. `w` ondalık sayılardan (float) oluşuyor. `targets` içinde her satır için bir id var; kaydırma zaten yapılmış.

        `w` üzerinde, `rate` öğrenme oranıyla `steps` adım gradyan inişi yap; eğimleri her adımda yeniden hesapla ve son `w`'yu döndür.
        Ortalama kayıp için logit'lerin eğimlerini `loss_gradient(logits, targets)` fonksiyonun verir. Yuvarlama yapma; `w` dâhil
        hiçbir argümanı değiştirme.
    starter:
      en: |
        import numpy as np

        def train(x, w, targets, rate, steps):
            # Each step: logits, their slopes,
            # the slopes of w, a move downhill.
            ...
      tr: |
        import numpy as np

        def train(x, w, targets, rate, steps):
            # Her adımda: logit'ler, onların eğimleri,
            # w'nun eğimleri, yokuş aşağı bir adım.
            ...
    solution: |
      import numpy as np

      def train(x, w, targets, rate, steps):
          for _ in range(steps):
              slopes = loss_gradient(x @ w, targets)
              w = w - rate * (x.T @ slopes)
          return w
    tests:
      - name: {en: Twenty steps from zeros, tr: Sıfırlardan başlayarak yirmi adım}
        setup: |
          x = np.array([[1.0, 0.0], [0.0, 1.0], [-1.0, -1.0]])
          w, targets = np.zeros((2, 4)), np.array([1, 2, 3])
        call: train(x, w, targets, 0.5, 20)
        unchanged: [x, w, targets]
      - name: {en: Another rate and number of steps, tr: Başka bir oran ve adım sayısı}
        hidden: true
        setup: |
          x, w, targets = rng.normal(size=(6, 3)), rng.normal(size=(3, 5)), rng.integers(0, 5, size=6)
          rate, steps = rng.uniform(0.1, 0.4), int(rng.integers(3, 8))
        call: train(x, w, targets, rate, steps)
      - name: {en: Every matrix square, tr: Bütün matrisler kare}
        hidden: true
        setup: x, w, targets = rng.normal(size=(4, 4)), rng.normal(size=(4, 4)), rng.integers(0, 4, size=4)
        call: train(x, w, targets, 0.3, 2)
      - name: {en: A single row of whole numbers, tr: Tam sayılı tek bir satır}
        setup: |
          x, w = np.array([[1, -2]]), np.array([[1.0, 0.0, -1.0], [0.0, 2.0, 1.0]])
          targets = np.array([1])
        call: train(x, w, targets, 0.25, 3)
        unchanged: [x, w, targets]
      - name: {en: "One step, and none", tr: Tek adım ve sıfır adım}
        hidden: true
        setup: x, w, targets = rng.normal(size=(4, 2)), rng.normal(size=(2, 3)), rng.integers(0, 3, size=4)
        call: (train(x, w, targets, 0.3, 1), train(x, w, targets, 0.3, 0))
        unchanged: [x, w, targets]
    mistakes:
      - id: step-uphill
        replace: ["w - rate", "w + rate"]
        say:
          en: You add the slopes, so you climb and the loss grows. Subtract them.
          tr: Eğimleri ekliyorsun; yokuş yukarı çıktığın için kayıp büyüyor. Onları çıkar.
      - id: rate-unused
        replace: ["rate * ", ""]
        say:
          en: You subtract the whole gradient. Multiply it by `rate` first.
          tr: Gradyanı olduğu gibi çıkarıyorsun. Önce `rate` ile çarp.
      - id: stale-gradient
        replace:
          - |-
            for _ in range(steps):
                    slopes = loss_gradient(x @ w, targets)
          - |-
            slopes = loss_gradient(x @ w, targets)
                for _ in range(steps):
        say:
          en: You use the first slopes for every step. Once `w` has moved, the logits and their slopes are different.
          tr: Her adımda ilk eğimleri kullanıyorsun. `w` değişince logit'ler de eğimleri de değişir.
      - id: averaged-twice
        replace: ["(x.T @ slopes)", "(x.T @ slopes) / len(x)"]
        say:
          en: You divide by the number of rows again. `loss_gradient` has done that already.
          tr: Satır sayısına bir kez daha bölüyorsun. `loss_gradient` bunu zaten yaptı.
      - id: only-one-step
        replace: ["range(steps)", "range(1)"]
        say:
          en: You take only one step. Repeat it `steps` times, each from the newest `w`, and return after the loop.
          tr: Yalnızca bir adım atıyorsun. Her seferinde en güncel `w`'dan başlayarak `steps` kez yinele, döngü bitince döndür.
    hints:
      - en: Write one step first, then put all of it inside a loop.
        tr: Önce tek bir adımı yaz, sonra tamamını bir döngünün içine al.
      - en: "`loss_gradient(x @ w, targets)` has shape `(n, vocab)`. Hand it back through the projection to get the shape of `w`."
        tr: "`loss_gradient(x @ w, targets)`, `(n, vocab)` şeklindedir. `w`'nun şekline ulaşmak için onu projeksiyondan geriye aktar."
      - en: The step is `w = w - rate * (x.T @ slopes)`. With `-=` you would change the caller's array.
        tr: Adım `w = w - rate * (x.T @ slopes)` olur. `-=` yazarsan sana verilen diziyi değiştirirsin.
    explanation:
      en: >-
        In the first test the loss starts at $\ln 4 = 1.386$, an even guess, and twenty steps bring it to 0.229. You have
        trained a model. A large one runs the same loop, with more matrices, a cleverer step, and new text each time.
      tr: >-
        İlk testte kayıp, eşit tahminin bedeli olan $\ln 4 = 1.386$ ile başlar; yirmi adımda 0.229 değerine iner. Bir model
        eğittin. Büyük modellerde de döngü aynıdır; yalnızca daha çok matris, daha gelişmiş bir adım kuralı ve her turda
        yeni bir metin kullanılır.

  - text:
      en: |
        ## All at once, or one by one

        In training the whole text is there from the start. Every row is fed the true tokens, never the model's own guesses: this is
        the teacher forcing that you met with masks. No row has to wait for another, and the causal mask keeps each from seeing its
        target. So one run of the model does all the exercises of a text **in parallel**.

        Writing is different. There is no text to copy the inputs from, so each token has to be chosen before it can be fed in. There
        is no target either, and so no loss and no step: the matrices stay as training left them.
      tr: |
        ## Hepsi birden mi, birer birer mi?

        Eğitimde metnin tamamı baştan bellidir. Her satıra modelin kendi tahminleri değil, doğru token'lar verilir; maskeler dersinde
        gördüğün teacher forcing budur. Hiçbir satır ötekini beklemez, nedensel maske de her birinin kendi hedefini görmesini önler.
        Böylece model tek bir çalışmada metnin bütün alıştırmalarını **paralel** olarak yapar.

        Yazarken durum başkadır. Girdilerin alınacağı hazır bir metin olmadığından her token'ın, modele verilmeden önce seçilmesi gerekir.
        Hedef de yoktur; dolayısıyla kayıp hesaplanmaz, adım atılmaz. Matrisler eğitimin bıraktığı gibi kalır.

  - id: runs-to-train-and-write
    type: choice
    prompt:
      en: How many runs of the model does it take to get the loss of 100 known next tokens, and how many to write 100 new ones?
      tr: Bilinen 100 hedef token'ın kaybını hesaplamak için model kaç kez çalışır, 100 yeni token yazmak için kaç kez?
    options:
      - {id: one-hundred, text: {en: "1 for the loss, 100 to write", tr: "Kayıp için 1, yazmak için 100"}, correct: true}
      - id: hundred-hundred
        text: {en: "100 for the loss, 100 to write", tr: "Kayıp için 100, yazmak için 100"}
        feedback:
          en: You could feed in each beginning of the text separately, but under the mask each row already sees just such a beginning.
          tr: Metnin her başlangıç parçasını ayrı ayrı verebilirdin; ama maske sayesinde her satır zaten yalnızca böyle bir parça görüyor.
      - id: one-one
        text: {en: "1 for the loss, 1 to write", tr: "Kayıp için 1, yazmak için 1"}
        feedback:
          en: Rows can run together only if their inputs are known. What would you feed into the fiftieth row of a text not yet written?
          tr: Satırlar ancak girdileri belliyse birlikte çalışabilir. Henüz yazılmamış bir metnin ellinci satırına ne vereceksin?
      - id: hundred-one
        text: {en: "100 for the loss, 1 to write", tr: "Kayıp için 100, yazmak için 1"}
        feedback:
          en: Training is slow because it takes very many steps, not because a loss takes many runs. In which case are the inputs known?
          tr: Eğitim, çok sayıda adım atıldığı için uzun sürer; tek bir kayıp için modeli defalarca çalıştırmak gerekmez. Girdiler hangisinde belli?
    hints:
      - en: In which of the two does a row's input depend on the output of the row before?
        tr: İkisinden hangisinde bir satırın girdisi, önceki satırın çıktısına bağlı?
    explanation:
      en: >-
        Known inputs can be worked on together, which is what lets transformers learn from so much text. New tokens come one run at
        a time, and the next lesson is about those runs.
      tr: >-
        Belli olan girdiler birlikte işlenebilir; transformer'lar bu sayede çok büyük metinlerden öğrenebiliyor. Yeni token'lar ise her
        çalışmada birer birer gelir; sıradaki dersin konusu da bu.

  - text:
      en: |
        ## Check yourself

        Without looking back, can you:

        - write the inputs and targets for a text of five tokens?
        - say what loss to expect from an untrained model with 10 tokens in its vocabulary?
        - find a slope with nothing but two runs of the model?
        - give the gradient for the probabilities $(0.7, 0.3)$ when the second token is the target?
        - explain the minus sign in a step of descent?
        - say why training is parallel and writing is not?

        ## Further reading

        PyTorch's [cross_entropy](https://docs.pytorch.org/docs/stable/generated/torch.nn.functional.cross_entropy.html) takes logits
        and takes the mean, as yours does; its `ignore_index` is a way to leave padding out of the loss. The tutorial
        [Automatic Differentiation with torch.autograd](https://pytorch.org/tutorials/beginner/basics/autogradqs_tutorial.html) shows a
        library finding the slopes of a one-layer model by itself.
      tr: |
        ## Kendini yokla

        Geri dönüp bakmadan yanıtlayabilir misin?

        - Beş token'lık bir metnin girdileri ve hedefleri nelerdir?
        - Söz dağarcığında 10 token olan eğitilmemiş bir modelden ne kadar kayıp beklersin?
        - Modeli yalnızca iki kez çalıştırarak bir eğimi nasıl bulursun?
        - Olasılıklar $(0.7, 0.3)$, hedef de ikinci token ise gradyan nedir?
        - İniş adımındaki eksi işareti neden var?
        - Eğitim neden paraleldir de yazmak değildir?

        ## Meraklısına

        PyTorch'un [cross_entropy](https://docs.pytorch.org/docs/stable/generated/torch.nn.functional.cross_entropy.html) fonksiyonu da
        (İngilizce) seninki gibi logit alır ve ortalama döndürür; `ignore_index` ile padding kaybın dışında bırakılabilir.
        [Automatic Differentiation with torch.autograd](https://pytorch.org/tutorials/beginner/basics/autogradqs_tutorial.html) başlıklı
        ders ise bir kütüphanenin, tek katmanlı bir modelin eğimlerini kendi kendine nasıl bulduğunu gösterir.
