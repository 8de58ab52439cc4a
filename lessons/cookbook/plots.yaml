format: 1
id: plots
language: en
title: {en: Plots with matplotlib, tr: matplotlib ile grafikler}
summary:
  en: Draw a loss curve and a confusion matrix.
  tr: Bir kayıp eğrisi ve bir karışıklık matrisi çiz.
libraries: [matplotlib]
steps:
  - text:
      en: |
        ## Watching a model learn

        A loss falls quickly at first, and then slowly. On a logarithmic y axis you can see both parts.
        If the validation loss rises while the training loss falls, the model is overfitting.
        Choose **Run** to see your plot. Its colours and sizes are up to you.
      tr: |
        ## Modelin öğrenmesini izlemek

        Kayıp önce hızla, sonra yavaşça düşer. Logaritmik bir y ekseninde iki kısmı da görebilirsin.
        Eğitim kaybı düşerken doğrulama kaybı yükseliyorsa model ezberliyordur.
        Grafiğini görmek için **Çalıştır**'ı seç. Renkler ve büyüklükler sana kalmış.

  # Pattern: a call that draws and returns nothing is graded by its figure.
  - id: loss-curve
    type: code
    prompt:
      en: |
        Write `plot_losses(train, valid)`, which draws both losses as curves on one plot, against the epochs
        1, 2, 3 and so on. Make the y axis logarithmic, label both axes, and add a legend.
      tr: |
        İki kaybı tek grafikte, 1, 2, 3 diye giden epoklara karşı birer eğri olarak çizen
        `plot_losses(train, valid)` fonksiyonunu yaz. y eksenini logaritmik yap, iki eksene de etiket ver ve lejant ekle.
    starter: |
      import matplotlib.pyplot as plt

      def plot_losses(train, valid):
          ...
    solution: |
      import matplotlib.pyplot as plt

      def plot_losses(train, valid):
          epochs = range(1, len(train) + 1)
          plt.plot(epochs, train, label="train")
          plt.plot(epochs, valid, label="valid")
          plt.yscale("log")
          plt.xlabel("epoch")
          plt.ylabel("loss")
          plt.legend()
          plt.show()
    tests:
      - name: {en: Six epochs, tr: Altı epok}
        setup: |
          train = np.array([2.3, 0.9, 0.4, 0.2, 0.1, 0.06])
          valid = np.array([2.4, 1.1, 0.6, 0.5, 0.55, 0.7])
        call: plot_losses(train, valid)
      - name: {en: Other runs, tr: Başka eğitimler}
        hidden: true
        setup: train, valid = rng.uniform(0.1, 3, size=(2, rng.integers(8, 20)))
        call: plot_losses(train, valid)
    mistakes:
      - id: epochs-from-zero
        replace: ["range(1, len(train) + 1)", "range(len(train))"]
        say:
          en: Given only y, `plot` counts x from 0. Give it the epochs as x.
          tr: Yalnızca y verilince `plot`, x'i 0'dan sayar. Epokları x olarak ver.

  - text:
      en: |
        ## Which classes get mixed up

        A confusion matrix has a row for each true class and a column for each predicted one. Each cell counts
        the samples with that pair, so a good model fills the diagonal. `plt.imshow` draws a matrix as an image.
      tr: |
        ## Hangi sınıflar karışıyor

        Karışıklık matrisinde her gerçek sınıf için bir satır, her tahmin edilen sınıf için bir sütun vardır. Her
        hücre o çifte sahip örnekleri sayar; iyi bir model köşegeni doldurur. `plt.imshow` matrisi görüntü olarak çizer.

  # Pattern: an image is compared by its cells, and not by its colours.
  - id: confusion-image
    type: code
    prompt:
      en: |
        `truth` and `predicted` hold classes from 0 to `k - 1`. Write `plot_confusion(truth, predicted, k)`, which
        draws the counts of the `k` by `k` confusion matrix as an image, with a row for each true class. Label both axes.
      tr: |
        `truth` ve `predicted`, 0 ile `k - 1` arasındaki sınıfları tutuyor. `k`×`k` karışıklık matrisindeki sayıları,
        her gerçek sınıf bir satır olacak biçimde görüntü olarak çizen `plot_confusion(truth, predicted, k)`
        fonksiyonunu yaz. İki eksene de etiket ver.
    starter: |
      import matplotlib.pyplot as plt
      import numpy as np

      def plot_confusion(truth, predicted, k):
          ...
    solution: |
      import matplotlib.pyplot as plt
      import numpy as np

      def plot_confusion(truth, predicted, k):
          counts = np.zeros((k, k), int)
          np.add.at(counts, (truth, predicted), 1)
          plt.imshow(counts)
          plt.colorbar()
          plt.xlabel("predicted")
          plt.ylabel("truth")
    tests:
      - name: {en: Three classes, tr: Üç sınıf}
        setup: |
          truth = np.array([0, 0, 0, 1, 1, 2, 2, 2, 2])
          predicted = np.array([0, 0, 1, 1, 1, 2, 2, 2, 0])
        call: plot_confusion(truth, predicted, 3)
      - name: {en: A class that never occurs, tr: Hiç görülmeyen bir sınıf}
        hidden: true
        setup: truth, predicted = rng.integers(0, 4, size=(2, 50))
        call: plot_confusion(truth, predicted, 5)
    mistakes:
      - id: pairs-counted-once
        replace: ["np.add.at(counts, (truth, predicted), 1)", "counts[truth, predicted] += 1"]
        say:
          en: With arrays as indices, `+=` adds only once to a cell that occurs several times. Use `np.add.at` or a loop.
          tr: İndisler dizi olunca `+=`, birkaç kez geçen hücreye yalnızca bir kez ekler. `np.add.at` ya da döngü kullan.
