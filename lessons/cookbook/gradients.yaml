format: 1
id: gradients
language: en
title: {en: Layers and gradients, tr: Katmanlar ve gradyanlar}
summary:
  en: Write a layer with a backward pass, a tiny autograd, an optimiser and a gradient check.
  tr: Geri geçişi olan bir katman, küçük bir autograd, bir eniyileyici ve bir gradyan denetimi yaz.
steps:
  - text:
      en: |
        ## A layer that remembers

        A linear layer computes $y = xW + b$ for a batch $x$, one example in each row. In the backward
        pass it gets $G$, the gradient of the loss with respect to $y$. The chain rule then gives
        $x^\top G$ for $W$, the sum of $G$'s rows for $b$, and $GW^\top$ for $x$.
      tr: |
        ## Hatırlayan bir katman

        Doğrusal katman, her satırı bir örnek olan $x$ yığını için $y = xW + b$ hesaplar. Geri geçişte,
        kaybın $y$'ye göre gradyanı olan $G$'yi alır. Zincir kuralı $W$ için $x^\top G$'yi, $b$ için
        $G$'nin satırlarının toplamını, $x$ için de $GW^\top$'yi verir.

  # Pattern: an object with state. `run` builds and steps it, and `call` collects what to compare.
  - id: linear-layer
    type: code
    prompt:
      en: |
        Finish the class `Linear`. `forward(x)` returns the layer's output. `backward(grad)` stores the
        gradients of the latest `forward` in `self.dw` and `self.db`, replacing any earlier ones, and
        returns the gradient with respect to `x`.
      tr: |
        `Linear` sınıfını tamamla. `forward(x)` katmanın çıktısını döndürsün. `backward(grad)`, son
        `forward` çağrısının gradyanlarını öncekilerin yerine `self.dw` ve `self.db` içine yazsın ve
        `x`'e göre gradyanı döndürsün.
    starter: |
      import numpy as np

      class Linear:
          def __init__(self, w, b):
              self.w, self.b = w, b

          def forward(self, x):
              ...

          def backward(self, grad):
              ...
    solution: |
      import numpy as np

      class Linear:
          def __init__(self, w, b):
              self.w, self.b = w, b

          def forward(self, x):
              self.x = x
              return x @ self.w + self.b

          def backward(self, grad):
              self.dw = self.x.T @ grad
              self.db = grad.sum(axis=0)
              return grad @ self.w.T
    tests:
      - name: {en: One step, tr: Tek adım}
        setup: |
          w, b = np.array([[1.0, 2.0], [3.0, 4.0]]), np.array([0.5, -0.5])
          x, grad = np.array([[1.0, 0.0], [2.0, 1.0]]), np.array([[1.0, 2.0], [0.0, 1.0]])
        run: |
          layer = Linear(w, b)
          y = layer.forward(x)
          dx = layer.backward(grad)
        call: '{"y": y, "dx": dx, "dw": layer.dw, "db": layer.db}'
      - name: {en: A second batch, tr: İkinci bir yığın}
        hidden: true
        setup: |
          w, b = rng.normal(size=(3, 5)), rng.normal(size=5)
          x, grad = rng.normal(size=(2, 4, 3)), rng.normal(size=(2, 4, 5))
        run: |
          layer = Linear(w, b)
          for batch in (0, 1):
              y = layer.forward(x[batch])
              dx = layer.backward(grad[batch])
        call: '{"y": y, "dx": dx, "dw": layer.dw, "db": layer.db}'
    mistakes:
      - id: bias-averaged
        replace: ["grad.sum(axis=0)", "grad.mean(axis=0)"]
        say:
          en: Every example uses the same bias, so their gradients add up. Sum them; do not average.
          tr: Her örnek aynı bias'ı kullanır, bu yüzden gradyanları toplanır. Ortalama alma, topla.

  - text:
      en: |
        ## Autograd in a few lines

        If each number remembers which numbers it was made from, one `backward()` can walk that graph
        from the result to the inputs. A number that is used twice gets the **sum** of both gradients, so
        it must wait until everything made from it has had its turn.
      tr: |
        ## Birkaç satırda autograd

        Her sayı hangi sayılardan üretildiğini hatırlarsa, tek bir `backward()` bu çizgeyi sonuçtan
        girdilere doğru gezebilir. İki kez kullanılan bir sayı iki gradyanın **toplamını** alır; bu yüzden
        kendisinden üretilen her şeyin sırası geçene kadar beklemelidir.

  # Pattern: operators on the learner's objects. The objects stay in the learner's process.
  - id: scalar-autograd
    type: code
    prompt:
      en: |
        Finish `Value`, so that `+` and `*` between two of them give a new `Value`. After
        `result.backward()`, each `Value` that went into `result` holds its derivative in `grad`.
      tr: |
        `Value` sınıfını tamamla: iki `Value` arasındaki `+` ve `*` yeni bir `Value` versin.
        `result.backward()` çağrısından sonra, `result`'a katılan her `Value` kendi türevini `grad` içinde tutsun.
    starter: |
      class Value:
          def __init__(self, data):
              self.data, self.grad = data, 0.0

          def __add__(self, other):
              ...

          def __mul__(self, other):
              ...

          def backward(self):
              ...
    solution: |
      class Value:
          def __init__(self, data, parents=()):
              self.data, self.grad, self.parents = data, 0.0, parents

          def __add__(self, other):
              return Value(self.data + other.data, [(self, 1.0), (other, 1.0)])

          def __mul__(self, other):
              return Value(self.data * other.data, [(self, other.data), (other, self.data)])

          def backward(self):
              order = []

              def visit(value):
                  if value not in order:
                      for parent, _ in value.parents:
                          visit(parent)
                      order.append(value)

              visit(self)
              self.grad = 1.0
              for value in reversed(order):
                  for parent, slope in value.parents:
                      parent.grad += slope * value.grad
    tests:
      - name: a * b + c
        run: |
          a, b, c = Value(2.0), Value(-3.0), Value(10.0)
          result = a * b + c
          result.backward()
        call: '[result.data, a.grad, b.grad, c.grad]'
      - name: {en: Values that are used twice, tr: İki kez kullanılan değerler}
        hidden: true
        setup: p, q = rng.uniform(1, 3, size=2).tolist()
        run: |
          a, b = Value(p), Value(q)
          shared = a * b + a
          result = shared * (shared + b) + shared
          result.backward()
        call: '[result.data, a.grad, b.grad, shared.grad]'
    mistakes:
      - id: gradient-overwritten
        replace: ["parent.grad +=", "parent.grad ="]
        say:
          en: A value that is used twice keeps only one of its gradients. Add them up.
          tr: İki kez kullanılan bir değerde gradyanlardan yalnızca biri kalıyor. Onları topla.

  - text:
      en: |
        ## Going downhill

        Gradient descent with momentum keeps a velocity $v$, which starts at zero. Each step sets
        $v \leftarrow \beta v + \nabla f(x)$ and then $x \leftarrow x - \eta v$.

        To test a gradient that you worked out by hand, nudge one entry at a time. The **central
        difference** $(f(x + h e_i) - f(x - h e_i)) / 2h$ is close to the derivative for entry $i$.
      tr: |
        ## Yokuş aşağı

        Momentumlu gradyan inişi, sıfırdan başlayan bir $v$ hızı tutar. Her adımda önce
        $v \leftarrow \beta v + \nabla f(x)$, sonra $x \leftarrow x - \eta v$ yapılır.

        Elle türettiğin bir gradyanı sınamak için elemanları birer birer oynat. **Merkezî fark**
        $(f(x + h e_i) - f(x - h e_i)) / 2h$, $i$. elemana göre türeve çok yakındır.

  # Pattern: pass a function in. `setup` sends only data, so the function is defined under `run`.
  - id: momentum
    type: code
    prompt:
      en: |
        Write `descend(gradient, x, rate, beta, steps)`. `gradient` is a function, and `rate` is $\eta$.
        Return the point after `steps` steps, and leave the array `x` unchanged.
      tr: |
        `descend(gradient, x, rate, beta, steps)` fonksiyonunu yaz. `gradient` bir fonksiyon, `rate` ise
        $\eta$. `steps` adım sonra varılan noktayı döndür; `x` dizisi değişmesin.
    starter: |
      import numpy as np

      def descend(gradient, x, rate, beta, steps):
          ...
    solution: |
      import numpy as np

      def descend(gradient, x, rate, beta, steps):
          velocity = 0.0
          for _ in range(steps):
              velocity = beta * velocity + gradient(x)
              x = x - rate * velocity
          return x
    tests:
      - name: {en: Two steps in a bowl, tr: Çanakta iki adım}
        setup: x = np.array([1.0, -2.0])
        run: |
          def gradient(point):
              return 2 * point
        call: descend(gradient, x, 0.1, 0.5, 2)
        unchanged: [x]
      - name: {en: A valley, tr: Bir vadi}
        hidden: true
        setup: |
          x, target, slopes = rng.normal(size=4), rng.normal(size=4), rng.uniform(0.5, 3, size=4)
          rate, beta, steps = rng.uniform(0.02, 0.1), rng.uniform(0.6, 0.9), int(rng.integers(4, 9))
        run: |
          def gradient(point):
              return slopes * (point - target)
        call: descend(gradient, x, rate, beta, steps)
    mistakes:
      - id: no-momentum
        replace: ["beta * velocity + ", ""]
        say:
          en: This is plain gradient descent. Carry the velocity over from the step before.
          tr: Bu düz gradyan inişi. Hızı bir önceki adımdan devral.

  # Pattern: an approximation. A large `h` in one test tells the method apart from a similar one.
  - id: gradient-check
    type: code
    prompt:
      en: |
        Write `numeric_gradient(f, x, h)`. `f` turns a float array of any shape into one number. Return
        the central difference for every entry, in the shape of `x`. Leave `x` as you found it.
      tr: |
        `numeric_gradient(f, x, h)` fonksiyonunu yaz. `f`, herhangi bir şekle sahip ondalıklı bir diziden tek bir
        sayı üretir. Her elemanın merkezî farkını, şekli `x`'inkiyle aynı olan bir dizide döndür.
        `x`'i bulduğun gibi bırak.
    starter: |
      import numpy as np

      def numeric_gradient(f, x, h):
          ...
    solution: |
      import numpy as np

      def numeric_gradient(f, x, h):
          result = np.zeros(x.shape)
          for index in np.ndindex(x.shape):
              step = np.zeros(x.shape)
              step[index] = h
              result[index] = (f(x + step) - f(x - step)) / (2 * h)
          return result
    tests:
      - name: {en: A sum of cubes, tr: Küplerin toplamı}
        setup: x = np.array([1.0, 2.0, -1.0])
        run: |
          def f(point):
              return np.sum(point**3)
        call: numeric_gradient(f, x, 0.5)
      - name: {en: A matrix, tr: Bir matris}
        hidden: true
        setup: x, v = rng.normal(size=(2, 3)), rng.normal(size=3)
        run: |
          def f(point):
              return np.sum(np.tanh(point @ v))
        call: numeric_gradient(f, x, 1e-4)
    mistakes:
      - id: one-sided
        replace: ["f(x - step)) / (2 * h)", "f(x)) / h"]
        say:
          en: You step to one side only. The central difference steps to both, which is far more exact.
          tr: Yalnızca bir yana adım atıyorsun. Merkezî fark iki yana da adım atar ve çok daha hassastır.
