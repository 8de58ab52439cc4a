format: 1
id: randomness
language: en
title: {en: Randomness in training, tr: Eğitimde rastgelelik}
summary:
  en: Drop activations, draw the first weights, and hold data back for testing.
  tr: Aktivasyonları düşür, ilk ağırlıkları çek ve test için veri ayır.
steps:
  - text:
      en: |
        ## Noise on purpose

        **Dropout** sets each activation to zero with probability $p$ during training. It divides the
        others by $1 - p$, so that the expected value stays the same.

        **He initialisation** draws the first weights from a normal distribution with mean 0 and variance
        $2 / n$, where $n$ is the number of inputs. That keeps activations the same size from layer to layer.

        Draw your random numbers in any way you like. What counts is how the results are distributed.
      tr: |
        ## Bilerek eklenen gürültü

        **Dropout**, eğitim sırasında her aktivasyonu $p$ olasılıkla sıfırlar. Beklenen değer aynı kalsın
        diye kalanları $1 - p$'ye böler.

        **He başlatması**, ilk ağırlıkları ortalaması 0, varyansı $2 / n$ olan normal dağılımdan çeker;
        $n$ girdi sayısıdır. Böylece aktivasyonların büyüklüğü katmandan katmana korunur.

        Rastgele sayıları istediğin yolla çekebilirsin. Önemli olan sonuçların nasıl dağıldığı.

  # Pattern: a random result. No key is needed: Kavra compares the distributions of many calls.
  - id: dropout
    type: code
    prompt:
      en: |
        Write `dropout(x, p, training)`. Each entry is dropped independently. If `training` is false,
        return the values of `x` as they are. Leave `x` unchanged.
      tr: |
        `dropout(x, p, training)` fonksiyonunu yaz. Her eleman diğerlerinden bağımsız düşürülsün.
        `training` yanlışsa `x`'in değerlerini olduğu gibi döndür. `x` değişmesin.
    starter: |
      import numpy as np

      def dropout(x, p, training):
          ...
    solution: |
      import numpy as np

      def dropout(x, p, training):
          if not training:
              return x
          keep = np.random.random(x.shape) >= p
          return x * keep / (1 - p)
    tests:
      - name: {en: In training, tr: Eğitimde}
        setup: x = np.array([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]])
        call: dropout(x, 0.25, True)
        unchanged: [x]
      - name: {en: Another rate and no training, tr: Başka bir oran ve eğitim dışı}
        hidden: true
        setup: x, p = rng.normal(size=(2, 4)), rng.uniform(0.7, 0.8)
        call: '[dropout(x, p, True), dropout(x, p, False)]'
    mistakes:
      - id: not-rescaled
        replace: [" / (1 - p)", ""]
        say:
          en: The entries that stay must grow, or the layer's output is smaller in training than in use.
          tr: Kalan elemanlar büyümeli; yoksa katmanın çıktısı eğitimde, kullanımdakinden küçük olur.

  # Pattern: judge a random result by its statistics, with `check`. Leave the bounds wide enough
  # that chance never fails a right answer: these are over six standard errors.
  - id: he-init
    type: code
    prompt:
      en: Write `he_weights(inputs, outputs)`, which returns a matrix of the shape `(inputs, outputs)`.
      tr: "`(inputs, outputs)` şeklinde bir matris döndüren `he_weights(inputs, outputs)` fonksiyonunu yaz."
    starter: |
      import numpy as np

      def he_weights(inputs, outputs):
          ...
    solution: |
      import numpy as np

      def he_weights(inputs, outputs):
          return np.random.normal(0, np.sqrt(2 / inputs), size=(inputs, outputs))
    tests:
      - name: {en: A wide layer, tr: Geniş bir katman}
        setup: inputs, outputs = 50, 200
        call: he_weights(inputs, outputs)
        check: &he-statistics |
          assert np.shape(got) == (inputs, outputs), {
              "en": "The matrix needs a row for each input and a column for each output.",
              "tr": "Matriste her girdi için bir satır, her çıktı için bir sütun olmalı.",
          }
          z = np.asarray(got) / np.sqrt(2 / inputs)
          assert abs(z.mean()) < 0.07, {"en": "The mean is not zero.", "tr": "Ortalama sıfır değil."}
          assert abs(z.std(axis=0).mean() - 1) < 0.07 and abs(z.std(axis=1).mean() - 1) < 0.07, {
              "en": "The spread is off. numpy takes the standard deviation, not the variance.",
              "tr": "Yayılım tutmuyor. numpy varyansı değil, standart sapmayı alır.",
          }
          assert abs(np.mean(abs(z) < 1) - 0.683) < 0.04, {
              "en": "The weights do not follow a normal distribution.",
              "tr": "Ağırlıklar normal dağılıma uymuyor.",
          }
      - name: {en: A narrowing layer, tr: Daralan bir katman}
        hidden: true
        setup: inputs, outputs = int(rng.integers(200, 250)), int(rng.integers(50, 60))
        call: he_weights(inputs, outputs)
        check: *he-statistics

  - text:
      en: |
        ## Holding data back

        A model must be tested on examples that it has not seen. Data often comes sorted by its label, so
        shuffle before you cut, and keep each example with its own label.
      tr: |
        ## Veriyi kenara ayırmak

        Bir model, görmediği örneklerle sınanmalıdır. Veri çoğu zaman etiketine göre sıralı gelir; bu yüzden
        kesmeden önce karıştır ve her örneği kendi etiketiyle birlikte tut.

  # Pattern: many right answers. `check` states the properties that all of them share.
  - id: train-test-split
    type: code
    prompt:
      en: |
        Write `split(x, y, test_size)`. Each row of `x` is an example, and `y` holds the labels. Choose
        `test_size` rows at random for testing, and return `x_train, x_test, y_train, y_test`.
      tr: |
        `split(x, y, test_size)` fonksiyonunu yaz. `x`'in her satırı bir örnek; etiketler `y`'de. Test için
        rastgele `test_size` satır seç ve `x_train, x_test, y_train, y_test` döndür.
    starter: |
      import numpy as np

      def split(x, y, test_size):
          ...
    solution: |
      import numpy as np

      def split(x, y, test_size):
          order = np.random.permutation(len(x))
          test, train = order[:test_size], order[test_size:]
          return x[train], x[test], y[train], y[test]
    tests:
      - name: {en: Sixty examples, tr: Altmış örnek}
        setup: x, y, test_size = np.arange(120.0).reshape(60, 2), np.arange(60) // 20, 15
        call: split(x, y, test_size)
        check: &a-fair-split |
          x_train, x_test, y_train, y_test = map(np.asarray, got)
          assert len(x_test) == len(y_test) == test_size, {
              "en": "The test part has the wrong size.",
              "tr": "Test kısmının büyüklüğü yanlış.",
          }
          row_of = {tuple(row): number for number, row in enumerate(x)}
          rows = [row_of.get(tuple(row), -1) for row in [*x_test, *x_train]]
          assert sorted(rows) == list(range(len(x))), {
              "en": "Every example must be in exactly one of the two parts.",
              "tr": "Her örnek iki kısımdan tam olarak birinde olmalı.",
          }
          assert np.array_equal(y[rows], [*y_test, *y_train]), {
              "en": "The labels no longer belong to their examples.",
              "tr": "Etiketler artık kendi örneklerine ait değil.",
          }
          assert len(set(np.diff(sorted(rows[:test_size])))) > 1, {
              "en": "The test rows follow a pattern. Choose them at random.",
              "tr": "Test satırları bir düzene uyuyor. Onları rastgele seç.",
          }
      - name: {en: Any table, tr: Herhangi bir tablo}
        hidden: true
        setup: x, y, test_size = rng.normal(size=(80, 3)), rng.normal(size=80), int(rng.integers(16, 30))
        call: split(x, y, test_size)
        check: *a-fair-split
