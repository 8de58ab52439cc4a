format: 1
id: good-habits
language: en
title: {en: Good habits, tr: İyi alışkanlıklar}
summary:
  en: Solve without inverting, compute without loops, and refuse bad input.
  tr: Ters almadan çöz, döngüsüz hesapla ve hatalı girdiyi reddet.
steps:
  - text:
      en: |
        ## Let numpy do it

        The least-squares weights solve $X^\top X w = X^\top y$. Inverting $X^\top X$ is slower and less
        exact than solving that system directly.

        Python's loops are slow too. Broadcasting works on every pair of rows at once: `a[:, None] - b`
        holds each row of `a` minus each row of `b`.
      tr: |
        ## Bırak numpy yapsın

        En küçük kareler ağırlıkları $X^\top X w = X^\top y$ denklemini çözer. $X^\top X$'in tersini almak,
        bu sistemi doğrudan çözmekten hem yavaştır hem de daha az hassastır.

        Python döngüleri de yavaştır. Broadcasting bütün satır çiftlerini bir kerede işler: `a[:, None] - b`,
        `a`'nın her satırından `b`'nin her satırının farkını tutar.

  # Pattern: `forbid` a function, however it is imported.
  - id: least-squares
    type: code
    prompt:
      en: Write `fit(x, y)`, which returns the weights `w` that bring `x @ w` closest to `y`.
      tr: "`x @ w`'yi `y`'ye en çok yaklaştıran `w` ağırlıklarını döndüren `fit(x, y)` fonksiyonunu yaz."
    starter: |
      import numpy as np

      def fit(x, y):
          ...
    solution: |
      import numpy as np

      def fit(x, y):
          return np.linalg.solve(x.T @ x, x.T @ y)
    forbid: [numpy.linalg.inv, numpy.linalg.pinv]
    tests:
      - name: {en: A line through three points, tr: Üç noktaya uyan doğru}
        setup: x, y = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]]), np.array([1.0, 2.0, 4.0])
        call: fit(x, y)
      - name: {en: Any data, tr: Herhangi bir veri}
        hidden: true
        setup: x, y = rng.normal(size=(20, 4)), rng.normal(size=20)
        call: fit(x, y)

  # Pattern: `forbid` loops, which covers comprehensions too.
  - id: pairwise-distances
    type: code
    prompt:
      en: Write `distances(a, b)`. Entry `[i, j]` of its result is the Euclidean distance from `a[i]` to `b[j]`.
      tr: "`distances(a, b)` fonksiyonunu yaz. Sonucun `[i, j]` elemanı, `a[i]` ile `b[j]` arasındaki Öklid uzaklığı olsun."
    starter: |
      import numpy as np

      def distances(a, b):
          ...
    solution: |
      import numpy as np

      def distances(a, b):
          return np.sqrt(((a[:, None] - b) ** 2).sum(axis=-1))
    forbid: [loops, map, numpy.vectorize, numpy.apply_along_axis]
    tests:
      - name: {en: Two points and three, tr: İki nokta ve üç nokta}
        setup: a, b = np.array([[0, 0], [3, 0]]), np.array([[3, 4], [0, 4], [6, 4]])
        call: distances(a, b)
      - name: {en: Any points, tr: Herhangi noktalar}
        hidden: true
        setup: a, b = rng.normal(size=(5, 4)), rng.normal(size=(7, 4))
        call: distances(a, b)
    mistakes:
      - id: squared
        replace: ["np.sqrt(", "("]
        say:
          en: These are the squares of the distances. Take the square root.
          tr: Bunlar uzaklıkların kareleri. Karekök al.

  - text:
      en: |
        ## Fail early

        numpy reads the index −1 as "the last one". So a bad label can give a wrong result and no error.
        A function that checks its input stops such a bug where it starts.
      tr: |
        ## Hatayı erken yakala

        numpy, −1 indisini "sonuncu" diye okur. Bu yüzden hatalı bir etiket, hiç hata vermeden yanlış bir
        sonuç doğurabilir. Girdisini denetleyen bir fonksiyon böyle bir hatayı başladığı yerde durdurur.

  # Pattern: `raises` for bad input, and `types: strict` where the kind of container matters.
  - id: one-hot
    type: code
    prompt:
      en: |
        Write `one_hot(labels, classes)`. For each integer in the list `labels`, the result has a row of
        `classes` zeros with a 1 at that index. Return a numpy array. Raise `ValueError` if a label is not
        between 0 and `classes - 1`.
      tr: |
        `one_hot(labels, classes)` fonksiyonunu yaz. Sonuçta, `labels` listesindeki her tam sayı için `classes`
        uzunluğunda bir satır olsun: o indiste 1, diğerlerinde 0. Bir numpy dizisi döndür. Etiketlerden biri
        0 ile `classes - 1` arasında değilse `ValueError` fırlat.
    starter: |
      import numpy as np

      def one_hot(labels, classes):
          ...
    solution: |
      import numpy as np

      def one_hot(labels, classes):
          if any(not 0 <= label < classes for label in labels):
              raise ValueError("a label is out of range")
          return np.eye(classes)[labels]
    compare: {types: strict}
    tests:
      - name: {en: Three labels, tr: Üç etiket}
        call: one_hot([2, 0, 2], 3)
      - name: {en: Any labels, tr: Herhangi etiketler}
        hidden: true
        setup: labels = rng.integers(0, 4, size=7).tolist()
        call: one_hot(labels, 6)
      - name: {en: A label that is too large, tr: Fazla büyük bir etiket}
        call: one_hot([0, 3], 3)
        raises: ValueError
      - name: {en: A negative label, tr: Negatif bir etiket}
        call: one_hot([1, -1], 3)
        raises: ValueError
    mistakes:
      - id: negative-allowed
        replace: ["0 <= label", "label"]
        say:
          en: A negative label gets through, and numpy counts it from the end.
          tr: Negatif etiket denetimden geçiyor; numpy da onu sondan sayıyor.
