format: 1
id: explaining
language: en
title: {en: In your own words, tr: Kendi sözlerinle}
summary:
  en: Explain two ideas, and write a function that someone else can read. A teacher marks these by hand.
  tr: İki fikri açıkla ve başkasının okuyabileceği bir fonksiyon yaz. Bunları öğretmen elle puanlar.
steps:
  - text:
      en: |
        ## Say why

        A test can show that a program works, but not that you know why. In a class, staff read your
        answers to this lesson and mark them with a rubric. On your own, write them anyway.
      tr: |
        ## Nedenini söyle

        Bir test programın çalıştığını gösterebilir, ama nedenini bildiğini gösteremez. Bir sınıftaysan bu
        dersteki yanıtlarını öğretmenler okur ve bir rubrikle puanlar. Tek başına çalışıyorsan da yaz.

  # Pattern: `written`, with a rubric whose items add up to the question's points.
  - id: why-a-test-set
    type: written
    title: {en: Why keep a test set, tr: Test kümesi neden ayrılır}
    prompt:
      en: Why do we judge a model on data that it was not trained on? Answer in a few sentences.
      tr: Bir modeli neden eğitimde görmediği verilerle değerlendiririz? Birkaç cümleyle yanıtla.
    rubric:
      - id: memorise
        points: 2
        text:
          en: Says that a model can memorise its training data.
          tr: Modelin eğitim verisini ezberleyebileceğini söylüyor.
      - id: new-data
        points: 1
        text:
          en: Says that what matters is the error on new data.
          tr: Asıl önemli olanın yeni verideki hata olduğunu söylüyor.
      - id: tuning
        points: 1
        text:
          en: Notes that tuning on the test set spoils it.
          tr: Test kümesine göre ayar yapmanın o kümeyi bozduğunu belirtiyor.

  # Pattern: maths in the answer, and an item that takes points away.
  - id: large-steps
    type: written
    title: {en: When a step is too large, tr: Adım fazla büyük olunca}
    prompt:
      en: |
        Gradient descent minimises $f(x) = x^2$ with the learning rate $\eta > 0$. For which $\eta$ does
        it converge from every start? Show your reasoning.
      tr: |
        Gradyan inişi, $f(x) = x^2$ fonksiyonunu $\eta > 0$ öğrenme oranıyla küçültüyor. Hangi $\eta$
        değerleri için her başlangıçtan yakınsar? Nasıl bulduğunu göster.
    rubric:
      - id: update
        points: 1
        text:
          en: Finds that each step multiplies $x$ by $1 - 2\eta$.
          tr: Her adımda $x$ değerinin $1 - 2\eta$ ile çarpıldığını buluyor.
      - id: bound
        points: 2
        text:
          en: Concludes that $\eta < 1$.
          tr: $\eta < 1$ sonucuna varıyor.
      - id: any-rate
        points: -1
        text:
          en: Claims that a larger rate is always faster.
          tr: Daha büyük oranın her zaman daha hızlı olduğunu ileri sürüyor.

  # Pattern: a `rubric` beside the tests. Its points come on top of the question's.
  - id: standardise
    type: code
    title: {en: Standardise the features, tr: Öznitelikleri standartlaştır}
    points: 3
    prompt:
      en: |
        Write `standardise(x)`, which gives each column of `x` a mean of 0 and a standard deviation of 1.
        Use `np.std` as it is. No column is constant. Your code is also marked for how well it reads.
      tr: |
        `x` dizisinin her sütununun ortalamasını 0, standart sapmasını 1 yapan `standardise(x)` fonksiyonunu
        yaz. `np.std` fonksiyonunu olduğu gibi kullan. Sabit sütun yok. Kodunun okunaklılığı da puanlanır.
    starter: |
      import numpy as np


      def standardise(x):
          ...
    solution: |
      import numpy as np


      def standardise(x):
          centred = x - x.mean(axis=0)
          return centred / x.std(axis=0)
    tests:
      - name: {en: Two columns, tr: İki sütun}
        call: standardise(np.array([[1.0, 10.0], [2.0, 30.0], [6.0, 20.0]]))
      - name: {en: Other tables, tr: Başka tablolar}
        hidden: true
        setup: x = rng.normal(3, 2, size=(6, 4))
        call: standardise(x)
        unchanged: [x]
    rubric:
      - id: vectorised
        points: 1
        text: {en: Works on all columns at once., tr: Bütün sütunlar üzerinde tek seferde çalışıyor.}
      - id: names
        points: 1
        text: {en: Has names that say what they hold., tr: Adlar neyi tuttuklarını anlatıyor.}
