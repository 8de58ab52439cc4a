format: 1
id: files
language: en
title: {en: Data in files, tr: Dosyalardaki veri}
summary:
  en: Read a CSV file with gaps in it, and fit a model to arrays from an .npz file.
  tr: İçinde boşluklar olan bir CSV dosyasını oku; bir .npz dosyasındaki dizilere model uydur.
steps:
  - text:
      en: |
        ## A table as text

        `csv.DictReader` gives each row of a CSV file as a dict, with the header's names as its keys. Every
        value is a string, and a missing one is `""`. The numbers in this lesson's files are made up.
      tr: |
        ## Metin olarak tablo

        `csv.DictReader`, CSV dosyasının her satırını anahtarları başlıktaki adlar olan bir sözlük olarak
        verir. Her değer bir metindir; eksik değer `""` olur. Bu dersin dosyalarındaki sayılar uydurmadır.

  # Pattern: `files` that the program opens by path, and that the learner can download.
  - id: mean-rain
    type: code
    prompt:
      en: |
        `data/rain.csv` is in UTF-8, and has the columns `city`, `month` and `rain`. Write
        `mean_rain(city)`, which returns that city's mean rainfall. Skip the months that have no measurement.
      tr: |
        UTF-8 kodlamalı `data/rain.csv` dosyasında `city`, `month` ve `rain` sütunları var. O şehrin ortalama
        yağışını döndüren `mean_rain(city)` fonksiyonunu yaz. Ölçümü olmayan ayları atla.
    files: [data/rain.csv]
    starter: |
      import csv

      def mean_rain(city):
          with open("data/rain.csv", encoding="utf-8") as file:
              rows = list(csv.DictReader(file))
          ...
    solution: |
      import csv

      def mean_rain(city):
          with open("data/rain.csv", encoding="utf-8") as file:
              rows = [row for row in csv.DictReader(file) if row["city"] == city]
          rain = [float(row["rain"]) for row in rows if row["rain"]]
          return sum(rain) / len(rain)
    tests:
      - name: {en: One city, tr: Bir şehir}
        call: mean_rain("Ankara")
      - name: {en: The other cities, tr: Diğer şehirler}
        hidden: true
        setup: cities = rng.permutation(["İzmir", "Rize", "Van"]).tolist()
        call: '[mean_rain(city) for city in cities]'
    mistakes:
      - id: gaps-as-zero
        replace: ["len(rain)", "len(rows)"]
        say:
          en: You count a month without a measurement as a dry one. Leave it out of the mean.
          tr: Ölçümü olmayan ayı yağışsız sayıyorsun. Onu ortalamaya katma.

  - text:
      en: |
        ## Arrays in one file

        An `.npz` file holds several arrays by name. `np.load` opens it, and `data["x"]` reads one of them.
      tr: |
        ## Tek dosyada diziler

        Bir `.npz` dosyası birkaç diziyi adlarıyla saklar. Dosyayı `np.load` açar; `data["x"]` dizilerden birini okur.

  # Pattern: the answers to a fixed data set go under `private_files`, which only `setup` and
  # `check` can read.
  - id: flat-rents
    type: code
    prompt:
      en: |
        In `data/flats.npz`, each row of `x` holds a flat's area, age and floor, and `rent` holds the rents.
        Write `predict_rents()`, which returns a rent for each row of `new`. Your mean absolute error must
        be below 30. A linear model with a constant term is enough.
      tr: |
        `data/flats.npz` dosyasında `x`'in her satırı bir dairenin alanını, yaşını ve katını, `rent` ise
        kiraları tutuyor. `new`'un her satırı için bir kira döndüren `predict_rents()` fonksiyonunu yaz.
        Ortalama mutlak hatan 30'un altında olmalı. Sabit terimi olan doğrusal bir model yeter.
    files: [data/flats.npz]
    private_files: [data/new-rents.npy]
    waive: {trivial-answer: 'The data is fixed, and whoever can type the right rents has fitted a model.'}
    starter: |
      import numpy as np

      def predict_rents():
          data = np.load("data/flats.npz")
          ...
    solution: |
      import numpy as np

      def with_ones(x):
          return np.column_stack([x, np.ones(len(x))])

      def predict_rents():
          data = np.load("data/flats.npz")
          weights = np.linalg.lstsq(with_ones(data["x"]), data["rent"])[0]
          return with_ones(data["new"]) @ weights
    tests:
      - name: {en: The new flats, tr: Yeni daireler}
        hidden: true
        setup: truth = np.load("data/new-rents.npy")
        call: predict_rents()
        check: |
          assert np.shape(got) == truth.shape, {
              "en": "Return one rent for each row of `new`.",
              "tr": "`new`'un her satırı için bir kira döndür.",
          }
          assert np.mean(np.abs(got - truth)) < 30, {
              "en": "The error is too large. Does your model have a constant term?",
              "tr": "Hata çok büyük. Modelinde sabit terim var mı?",
          }
