format: 1
id: tables
language: en
title: {en: Tables with pandas, tr: pandas ile tablolar}
summary:
  en: Clean a table that people typed in, and summarise it by group.
  tr: Elle girilmiş bir tabloyu temizle ve gruplara göre özetle.
libraries: [pandas]
steps:
  - text:
      en: |
        ## Clean, then group

        `groupby` takes `"Van"` and `" van"` for two cities, so text is cleaned first. A column's `.str`
        has the methods of a string, such as `strip` and `lower`. `pd.to_numeric(column, errors="coerce")`
        turns whatever is not a number into `NaN`, which `mean` and `count` skip.
      tr: |
        ## Önce temizle, sonra grupla

        `groupby` için `"Van"` ile `" van"` iki ayrı şehirdir; bu yüzden önce metin temizlenir. Bir sütunun
        `.str` özelliğinde `strip` ve `lower` gibi metin metotları bulunur.
        `pd.to_numeric(column, errors="coerce")`, sayı olmayan her şeyi `NaN` yapar; `mean` ve `count` bunları atlar.

  # Pattern: `setup` makes a frame, and the call returns one. Dtypes and the order of columns
  # do not count.
  - id: clean-and-group
    type: code
    prompt:
      en: |
        `table` has two columns of text. In `city`, the case varies and there are stray spaces. In `rain`,
        some entries are not numbers. Write `summary(table)`, which returns a DataFrame that is indexed and
        sorted by the city's name in lower case. Its column `mean` has the mean rainfall, and `days` the number
        of measurements. Leave `table` as it is.
      tr: |
        `table` iki metin sütunu içeriyor. `city` sütununda büyük ve küçük harfler karışık, fazladan boşluklar
        var. `rain` sütunundaki bazı değerler sayı değil. İndeksi küçük harfli şehir adları olan ve bu adlara
        göre sıralı bir DataFrame döndüren `summary(table)` fonksiyonunu yaz. `mean` sütununda ortalama yağış,
        `days` sütununda ölçüm sayısı olsun. `table`'ı değiştirme.
    starter: |
      import pandas as pd

      def summary(table):
          ...
    solution: |
      import pandas as pd

      def summary(table):
          city = table["city"].str.strip().str.lower()
          rain = pd.to_numeric(table["rain"], errors="coerce")
          return rain.groupby(city).agg(mean="mean", days="count")
    tests:
      - name: {en: Six rows, tr: Altı satır}
        setup: |
          import pandas as pd
          table = pd.DataFrame({
              "city": ["Van", "Rize", " van", "RIZE ", "Rize", "Bolu"],
              "rain": ["2.0", "10.5", "4.0", "?", "7.5", "0"],
          })
        call: summary(table)
        unchanged: [table]
      - name: {en: Other tables, tr: Başka tablolar}
        hidden: true
        setup: |
          import pandas as pd
          rain = rng.uniform(0, 20, 60).round(1).astype(str)
          table = pd.DataFrame({
              "city": rng.choice(["Van", " van", "Kars", "KARS ", "Adana", "adana"], 60),
              "rain": np.where(rng.random(60) < 0.2, rng.choice(["", "-", "none"], 60), rain),
          })
        call: summary(table)
        unchanged: [table]
    mistakes:
      - id: gaps-counted
        replace: ['days="count"', 'days="size"']
        say:
          en: You count the rows without a measurement too. `size` counts rows, and `count` skips `NaN`.
          tr: Ölçümü olmayan satırları da sayıyorsun. `size` satırları sayar, `count` ise `NaN` değerleri atlar.
      - id: spaces-kept
        replace: [".str.strip()", ""]
        say:
          en: A space beside a name makes it another city. Remove it with `.str.strip()`.
          tr: Adın yanındaki boşluk onu başka bir şehir yapıyor. Boşluğu `.str.strip()` ile sil.
