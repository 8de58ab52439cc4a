format: 1
id: fitting
language: en
title: {en: Fitting with scikit-learn and scipy, tr: scikit-learn ve scipy ile model uydurma}
summary:
  en: Chain the preparation of data to a classifier, and fit a curve to measurements.
  tr: Veri hazırlığını bir sınıflandırıcıya bağla; ölçümlere bir eğri uydur.
# scikit-learn brings scipy with it.
libraries: [sklearn]
steps:
  - text:
      en: |
        ## Steps in a pipeline

        `make_pipeline` chains steps into one model. Each step learns from the training data alone, and treats
        new data in the same way. `SimpleImputer` fills in missing values, and `StandardScaler` gives all
        features one scale.
      tr: |
        ## Adımları zincirlemek

        `make_pipeline` adımları tek bir modelde zincirler. Her adım yalnızca eğitim verisinden öğrenir ve yeni
        veriye aynı işlemi uygular. `SimpleImputer` eksik değerleri doldurur; `StandardScaler` bütün öznitelikleri
        aynı ölçeğe getirir.

  # Pattern: the call fits the learner's model and predicts. Only `check` names the held-out labels,
  # so they never reach the learner's program.
  - id: pipeline
    type: code
    prompt:
      en: |
        Write `make_model()`, which returns a scikit-learn classifier that is not yet fitted. The data has two classes
        and three features. A few values are `NaN`, and one feature is noise on a far larger scale than the others.
        We fit your model, and it must be right for at least 85% of the samples that we held out.
      tr: |
        Henüz eğitilmemiş bir scikit-learn sınıflandırıcısı döndüren `make_model()` fonksiyonunu yaz. Veride iki sınıf ve
        üç öznitelik var. Birkaç değer `NaN`; bir öznitelik ise diğerlerinden çok daha büyük ölçekte bir gürültü.
        Modelini biz eğitiyoruz; ayırdığımız örneklerin en az %85'ini doğru bilmeli.
    starter: |
      from sklearn.neighbors import KNeighborsClassifier
      from sklearn.pipeline import make_pipeline

      def make_model():
          return make_pipeline(KNeighborsClassifier())
    solution: |
      from sklearn.impute import SimpleImputer
      from sklearn.neighbors import KNeighborsClassifier
      from sklearn.pipeline import make_pipeline
      from sklearn.preprocessing import StandardScaler

      def make_model():
          return make_pipeline(SimpleImputer(), StandardScaler(), KNeighborsClassifier())
    tests:
      - name: {en: Held-out samples, tr: Ayrılan örnekler}
        setup: &samples |
          labels = rng.integers(0, 2, 300)
          data = (rng.normal(size=(300, 3)) + 3 * np.outer(labels, [1, -1, 0])) * [1, 0.1, 1000]
          data[rng.random(data.shape) < 0.03] = np.nan
          x, y, new, truth = data[:200], labels[:200], data[200:], labels[200:]
        call: make_model().fit(x, y).predict(new)
        check: &accuracy |
          accuracy = np.mean(got == truth) if np.shape(got) == truth.shape else 0
          assert accuracy >= 0.85, {
              "en": f"Your model is right for {accuracy:.0%} of the held-out samples. Do you scale the features?",
              "tr": f"Modelinin ayrılan örneklerdeki doğruluğu %{100 * accuracy:.0f}. Öznitelikleri ölçekliyor musun?",
          }
      - name: {en: Other data, tr: Başka veri}
        hidden: true
        setup: *samples
        call: make_model().fit(x, y).predict(new)
        check: *accuracy

  - text:
      en: |
        ## A curve through measurements

        `curve_fit(model, x, y, p0)` searches for the parameters with the least squared error. The model takes `x`
        first and the parameters after it, and `p0` is where the search starts. It returns the parameters and their covariance.
      tr: |
        ## Ölçümlerden geçen bir eğri

        `curve_fit(model, x, y, p0)` karesel hatayı en küçük yapan parametreleri arar. Model önce `x`'i, sonra
        parametreleri alır; `p0` aramanın başladığı yerdir. Sonuçta parametreleri ve kovaryanslarını döndürür.

  # Pattern: optimisers stop at slightly different places, so the tolerance is wider.
  - id: curve-fit
    type: code
    prompt:
      en: |
        A loss decays as $a e^{-bt} + c$. Write `fit_decay(t, loss)`, which returns the `a`, `b` and `c` with the least
        squared error. All three are between 0.1 and 5.
      tr: |
        Bir kayıp $a e^{-bt} + c$ biçiminde azalıyor. Karesel hatayı en küçük yapan `a`, `b` ve `c` değerlerini döndüren
        `fit_decay(t, loss)` fonksiyonunu yaz. Üçü de 0,1 ile 5 arasında.
    compare: {atol: 0.002, rtol: 0.002}
    starter: |
      import numpy as np
      from scipy.optimize import curve_fit

      def fit_decay(t, loss):
          ...
    solution: |
      import numpy as np
      from scipy.optimize import curve_fit

      def fit_decay(t, loss):
          return curve_fit(lambda t, a, b, c: a * np.exp(-b * t) + c, t, loss, p0=[1, 1, 1])[0]
    tests:
      - name: {en: Exact measurements, tr: Gürültüsüz ölçümler}
        setup: |
          t = np.arange(8.0)
          loss = 2 * np.exp(-0.5 * t) + 0.3
        call: fit_decay(t, loss)
      - name: {en: Noisy measurements, tr: Gürültülü ölçümler}
        hidden: true
        setup: |
          t = np.linspace(0, 8, 40)
          a, b, c = rng.uniform([1, 0.4, 0.2], [4, 1.5, 1])
          loss = a * np.exp(-b * t) + c + rng.normal(0, 0.03, 40)
        call: fit_decay(t, loss)
    mistakes:
      - id: rate-negated
        replace: ["np.exp(-b * t) + c, t, loss, p0=[1, 1, 1]", "np.exp(b * t) + c, t, loss, p0=[1, -1, 1]"]
        say:
          en: Your `b` has the wrong sign. The formula has the minus in it already.
          tr: "`b` değerinin işareti ters. Eksi işareti formülde zaten var."
