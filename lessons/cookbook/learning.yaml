format: 1
id: learning
language: en
title: {en: Learning from data, tr: Veriden öğrenmek}
summary:
  en: Find groups, find the main directions, and train a classifier of your own choice.
  tr: Grupları ve ana yönleri bul; kendi seçtiğin bir sınıflandırıcıyı eğit.
steps:
  - text:
      en: |
        ## Structure without labels

        **k-means** repeats two steps: give each point to its nearest centre, and move each centre to the
        mean of its points. Start with centres that lie far apart, or two may share one group.

        **Principal component analysis** (PCA) finds the directions in which the data varies most. They
        are the eigenvectors of its covariance matrix.
      tr: |
        ## Etiketsiz yapı

        **k-ortalamalar** iki adımı tekrarlar: her noktayı en yakın merkeze ver, sonra her merkezi kendi
        noktalarının ortalamasına taşı. Birbirinden uzak merkezlerle başla; yoksa ikisi aynı grubu paylaşabilir.

        **Temel bileşen analizi** (PCA), verinin en çok değiştiği yönleri bulur. Bu yönler, kovaryans
        matrisinin özvektörleridir.

  # Pattern: cluster numbers are arbitrary, so `up_to: labels` lets them be renamed.
  - id: k-means
    type: code
    prompt:
      en: |
        Write `kmeans(x, k)`, which returns a cluster number from 0 to `k - 1` for each row of `x`. The `k`
        groups lie well apart, and it does not matter which gets which number.
      tr: |
        `x`'in her satırı için 0 ile `k - 1` arasında bir küme numarası döndüren `kmeans(x, k)` fonksiyonunu
        yaz. `k` grup birbirinden epey uzakta; hangisinin hangi numarayı aldığı önemli değil.
    starter: |
      import numpy as np

      def kmeans(x, k):
          ...
    solution: |
      import numpy as np

      def kmeans(x, k):
          def distances(centres):
              return np.linalg.norm(x[:, None] - np.array(centres), axis=2)

          centres = [x[0]]
          while len(centres) < k:
              centres.append(x[distances(centres).min(axis=1).argmax()])
          for _ in range(10):
              labels = distances(centres).argmin(axis=1)
              centres = [x[labels == label].mean(axis=0) for label in range(k)]
          return labels
    compare: {up_to: labels}
    tests:
      - name: {en: Two groups, tr: İki grup}
        setup: x = np.array([[0.0, 1.0], [9.0, 9.0], [1.0, 0.0], [0.0, 0.0], [8.0, 9.0]])
        call: kmeans(x, 2)
      - name: {en: Four groups in space, tr: Uzayda dört grup}
        hidden: true
        setup: |
          corners = 30 * np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]])
          x = rng.permutation(np.repeat(corners, [8, 12, 10, 9], axis=0)) + rng.normal(size=(39, 3))
        call: kmeans(x, 4)

  # Pattern: an eigenvector's sign is arbitrary, so `up_to: sign` lets each column be negated.
  - id: pca
    type: code
    prompt:
      en: |
        Write `components(x, k)`. Each row of `x` is an example. Return the `k` main directions as columns
        of length 1, the strongest first. A direction may point either way.
      tr: |
        `components(x, k)` fonksiyonunu yaz. `x`'in her satırı bir örnek. En güçlüsü başta olmak üzere `k`
        ana yönü, uzunluğu 1 olan sütunlar olarak döndür. Bir yön iki tarafa da bakabilir.
    starter: |
      import numpy as np

      def components(x, k):
          ...
    solution: |
      import numpy as np

      def components(x, k):
          centred = x - x.mean(axis=0)
          _, vectors = np.linalg.eigh(centred.T @ centred)
          return vectors[:, ::-1][:, :k]
    compare: {up_to: sign}
    tests:
      - name: {en: Points near a line, tr: Bir doğruya yakın noktalar}
        setup: x = np.array([[1.0, 6.0], [2.0, 8.5], [3.0, 9.5], [4.0, 12.0]])
        call: components(x, 1)
      - name: {en: A tilted cloud, tr: Eğik bir bulut}
        hidden: true
        setup: |
          rotation = np.linalg.qr(rng.normal(size=(4, 4)))[0]
          x = (rng.normal(size=(80, 4)) * [8, 3, 1, 0.2]) @ rotation + rng.uniform(3, 6, size=4)
        call: components(x, 3)
    mistakes:
      - id: not-centred
        replace: ["x - x.mean(axis=0)", "x"]
        say:
          en: Subtract each column's mean first. Otherwise the first direction points at the cloud, not along it.
          tr: Önce her sütunun ortalamasını çıkar. Yoksa ilk yön bulut boyunca uzanmaz, buluta doğru bakar.
      - id: weakest-first
        replace: ["[:, ::-1]", ""]
        say:
          en: These are the weakest directions. `eigh` sorts the eigenvalues from small to large.
          tr: Bunlar en zayıf yönler. `eigh` özdeğerleri küçükten büyüğe sıralar.

  - text:
      en: |
        ## Any method that works

        Here only the result counts. Nearest neighbours will do, and so will logistic regression on
        features that you design. A straight line will not: one class lies in a ring around the other.
      tr: |
        ## İşe yarayan her yöntem

        Burada yalnızca sonuç önemli. En yakın komşular da olur, kendi tasarladığın özniteliklerle lojistik
        regresyon da. Düz bir çizgi yetmez: sınıflardan biri, diğerinin çevresinde bir halka oluşturuyor.

  # Pattern: held-out labels. Only `check` names `truth`, so it never reaches the learner's process.
  - id: classifier
    type: code
    prompt:
      en: |
        Write `predict(x, y, new)`. The rows of `x` are points in the plane, and `y` holds their classes, 0
        or 1. Return a class for each row of `new`. At least 90% must be right.
      tr: |
        `predict(x, y, new)` fonksiyonunu yaz. `x`'in satırları düzlemdeki noktalar; `y` ise bunların
        sınıfları (0 ya da 1). `new`'un her satırı için bir sınıf döndür. En az %90'ı doğru olmalı.
    starter: |
      import numpy as np

      def predict(x, y, new):
          ...
    solution: |
      import numpy as np

      def predict(x, y, new):
          distances = np.linalg.norm(new[:, None] - x, axis=2)
          nearest = np.argsort(distances, axis=1)[:, :5]
          return (y[nearest].mean(axis=-1) > 0.5).astype(int)
    waive: {wrong-axis: 'The labels are always a vector, so `axis=1` and `axis=-1` agree.'}
    tests:
      - name: {en: Four new points, tr: Dört yeni nokta}
        setup: |
          angles = np.linspace(0, 6, 40)
          y = np.arange(40) % 2
          x = (1 + 2 * y[:, None]) * np.stack([np.cos(angles), np.sin(angles)], axis=1)
          new = np.array([[0.0, 1.0], [0.0, 3.0], [-3.0, 0.0], [0.7, -0.7]])
        call: predict(x, y, new)
        check: |
          assert np.array_equal(got, expected), {
              "en": "The classes should be 0, 1, 1 and 0.",
              "tr": "Sınıflar 0, 1, 1 ve 0 olmalı.",
          }
      - name: {en: Held-out points, tr: Kenara ayrılmış noktalar}
        hidden: true
        points: 3
        setup: |
          classes, angles = rng.integers(0, 2, 600), rng.uniform(0, 2 * np.pi, 600)
          radii = 1 + 2 * classes + rng.normal(0, 0.35, 600)
          points = radii[:, None] * np.stack([np.cos(angles), np.sin(angles)], axis=1)
          x, y, new, truth = points[:300], classes[:300], points[300:], classes[300:]
        call: predict(x, y, new)
        check: |
          assert np.shape(got) == truth.shape, {
              "en": "Return one class for each row of `new`.",
              "tr": "`new`'un her satırı için bir sınıf döndür.",
          }
          accuracy = np.mean(np.asarray(got) == truth)
          assert accuracy >= 0.9, {
              "en": f"The accuracy is {accuracy:.0%}.",
              "tr": f"Doğruluk %{100 * accuracy:.0f}.",
          }
