format: 1
id: embeddings
language: en
title: {en: "Embeddings: a vector for each token", tr: "Embedding: her token'a bir vektör"}
summary:
  en: Give each token a vector, measure how alike two tokens are, and find out what a fixed vector cannot say.
  tr: Her token'a bir vektör ver, iki token'ın benzerliğini ölç ve sabit bir vektörün neye yetmediğini gör.
steps:
  - text:
      en: |
        A model has read a great deal about feeding cats. It would be a pity if it had to learn about
        feeding dogs from nothing. But all it gets is ids: say 0 for *cat*, 1 for *truck* and 2 for
        *dog*. **How can numbers say that a cat is more like a dog than like a truck?**

        ## Several numbers for one token

        One number is not enough, because things can be alike in one way and different in another. So
        let's give each token several. We make up three scales, on which a negative number means "the
        opposite":

        | Id | Token | Alive | Big | Fast |
        |---|---|---|---|---|
        | 0 | cat | 2 | −1 | 2 |
        | 1 | truck | −2 | 2 | 1 |
        | 2 | dog | 2 | 1 | 2 |
        | 3 | horse | 4 | 4 | 7 |
        | 4 | boulder | −2 | 1 | −2 |

        Now *cat* and *dog* agree in two columns out of three. A token's vector is called its
        **embedding**, and the matrix of all of them is the **embedding table**. It has a row for every
        token of the vocabulary. The number of columns is the model's **width**, written $d$.

        In a real model $d$ is in the hundreds or thousands, and nobody names the columns or fills them
        in. The table starts out random. Training then nudges its numbers, and tokens that are used in
        similar ways tend to end up with similar rows.
      tr: |
        Bir model, kedilerin nasıl beslendiği üzerine yığınla metin okumuş. Köpek beslemeyi sıfırdan
        öğrenmek zorunda kalsa yazık olur. Oysa eline yalnızca id'ler geçiyor: diyelim *kedi* 0, *kamyon* 1,
        *köpek* 2. **Kedinin kamyondan çok köpeğe benzediğini sayılarla nasıl anlatırız?**

        ## Bir token'a birkaç sayı

        Tek sayı yetmez, çünkü iki şey bir bakımdan benzeşip başka bir bakımdan ayrılabilir. Öyleyse her
        token'a birkaç sayı verelim. Üç ölçü uyduralım; negatif sayı "tam tersi" anlamına gelsin:

        | Id | Token | Canlı | Büyük | Hızlı |
        |---|---|---|---|---|
        | 0 | kedi | 2 | −1 | 2 |
        | 1 | kamyon | −2 | 2 | 1 |
        | 2 | köpek | 2 | 1 | 2 |
        | 3 | at | 4 | 4 | 7 |
        | 4 | kaya | −2 | 1 | −2 |

        Artık *kedi* ile *köpek* üç sütunun ikisinde aynı. Bir token'ın vektörüne o token'ın **embedding**'i,
        hepsini bir arada tutan matrise de **embedding tablosu** denir. Tabloda söz dağarcığındaki her token
        için bir satır vardır. Sütun sayısı modelin **genişliğidir** ve $d$ ile gösterilir.

        Gerçek bir modelde $d$ yüzleri, binleri bulur; sütunlara ad veren de onları dolduran da yoktur.
        Tablo rastgele sayılarla başlar. Eğitim bu sayıları azar azar değiştirir ve benzer yerlerde
        kullanılan token'ların satırları çoğunlukla birbirine benzemeye başlar.

  - id: embedding-shapes
    type: blank
    params:
      vocab: rng.choice([500, 800, 1000, 2000, 3000, 5000])
      d: rng.choice([16, 24, 32, 48, 64])
      n: rng.integers(5, 13)
    variants: 16
    example: {vocab: 1000, d: 16, n: 7}
    prompt:
      en: >-
        A model knows {{vocab}} different tokens, and has the width {{d}}. It reads a sentence of {{n}} tokens, and
        replaces each by its embedding, one row per token.
      tr: >-
        Bir model {{vocab}} farklı token tanıyor; genişliği {{d}}. Model {{n}} token'lık bir cümle okuyor ve her
        token'ın yerine, birer satır olarak, o token'ın embedding'ini koyuyor.
    text:
      en: The embedding table has the shape ____, and the sentence becomes a matrix of shape ____.
      tr: Embedding tablosunun şekli ____, cümleden çıkan matrisin şekli ____ olur.
    answers: [{shape: ['{{vocab}}', '{{d}}']}, {shape: ['{{n}}', '{{d}}']}]
    hints:
      - en: A shape is (rows, columns). What does one row stand for in the table, and what in the sentence?
        tr: Şekil (satır, sütun) diye yazılır. Tabloda bir satır neye karşılık geliyor, cümlede neye?
    explanation:
      en: >-
        The table is `({{vocab}}, {{d}})` whatever the model reads. The sentence is `({{n}}, {{d}})`. Remember that
        second shape, (tokens, width): it is what travels through the whole transformer.
      tr: >-
        Model ne okursa okusun tablo `({{vocab}}, {{d}})` şeklindedir. Cümle ise `({{n}}, {{d}})` olur. Bu ikinci
        şekli, yani (token sayısı, genişlik) ikilisini unutma: transformer'ın içinde baştan sona bu matris dolaşır.

  - text:
      en: |
        ## Looking up rows

        Here is what ids are for: an id is a row number. Nothing is calculated with it. And if you put a
        *list* of row numbers between the brackets, numpy fetches all of those rows, in your order:

        ```python
        >>> m = np.array([[10, 11], [20, 21], [30, 31]])
        >>> print(m[2])
        [30 31]
        >>> print(m[[2, 0]])
        [[30 31]
         [10 11]]
        ```

        Mind the double brackets: the outer ones index, and the inner ones are the list. `m[2, 0]`, with
        single brackets, is one number, 30. The list can also be in a variable, or be a numpy array of
        whole numbers.
      tr: |
        ## Tablodan satır çekmek

        Id'ler işte burada işe yarar: id, bir satır numarasıdır; onunla hesap yapılmaz. Köşeli parantezin
        içine satır numaralarından oluşan bir *liste* koyarsan numpy o satırların hepsini, senin verdiğin
        sırayla getirir:

        ```python
        >>> m = np.array([[10, 11], [20, 21], [30, 31]])
        >>> print(m[2])
        [30 31]
        >>> print(m[[2, 0]])
        [[30 31]
         [10 11]]
        ```

        Çift paranteze dikkat: dıştaki satır seçmeye yarar, içteki listeye aittir. Tek parantezle yazılan
        `m[2, 0]` tek bir sayıdır: 30. Liste bir değişkende de durabilir, tam sayılardan oluşan bir numpy
        dizisi de olabilir.

  - id: embed-lookup
    type: code
    provides: [embed]
    prompt:
      en: |
        Write `embed(ids, table)`. `table` is a numpy matrix of shape `(vocabulary size, d)`. `ids` is a
        list or a numpy vector of `n` ids, at least one, and an id may occur more than once.

        Return a numpy array of shape `(n, d)` with the embedding of each id, in the order of `ids`.
        Leave the arguments unchanged.
      tr: |
        `embed(ids, table)` fonksiyonunu yaz. `table`, `(söz dağarcığının büyüklüğü, d)` şeklinde bir numpy
        matrisi. `ids` ise `n` tane (en az bir) id içeren bir liste ya da numpy vektörü; aynı id birden çok
        kez geçebilir.

        Her id'nin embedding'ini `ids`'teki sırayla içeren, `(n, d)` şeklinde bir numpy dizisi döndür.
        Argümanları değiştirme.
    starter:
      en: |
        import numpy as np

        def embed(ids, table):
            # Return one row of the table for each id.
            ...
      tr: |
        import numpy as np

        def embed(ids, table):
            # Her id için tablodan bir satır döndür.
            ...
    solution: |
      import numpy as np

      def embed(ids, table):
          return table[ids]
    tests:
      - name: {en: "Dog, cat, horse, dog", tr: "Köpek, kedi, at, köpek"}
        setup: &animals |
          table = np.array([[2.0, -1, 2], [-2, 2, 1], [2, 1, 2], [4, 4, 7], [-2, 1, -2]])
          ids = [2, 0, 3, 2]
        call: embed(ids, table)
        unchanged: [ids, table]
      - name: {en: "One id gives a numpy array of shape (1, d)", tr: "Tek id, (1, d) şeklinde bir numpy dizisi verir"}
        setup: table = np.array([[0.5, 1.5], [2.5, 3.5], [4.5, 5.5]])
        call: embed([1], table).shape
      - name: {en: Ids in a numpy vector, tr: numpy vektörü olarak verilen id'ler}
        hidden: true
        setup: table, ids = rng.normal(size=(7, 4)), rng.integers(0, 7, size=9)
        call: embed(ids, table)
        unchanged: [ids, table]
      - name:
          en: One id in a numpy vector, and a table of whole numbers
          tr: Numpy vektöründe tek id ve tam sayılı bir tablo
        hidden: true
        setup: table, ids = rng.integers(-9, 10, size=(5, 3)), rng.integers(1, 5, size=1)
        call: embed(ids, table)
        unchanged: [ids, table]
    mistakes:
      - id: first-rows
        replace: ["table[ids]", "table[:len(ids)]"]
        say:
          en: You take the first rows of the table. A token's row is chosen by its id, not by its place in the sentence.
          tr: Tablonun ilk satırlarını alıyorsun. Bir token'ın satırını cümledeki yeri değil, id'si belirler.
      - id: repeats-lost
        replace: ["table[ids]", "table[np.unique(ids)]"]
        say:
          en: You return each token once, in the table's order. The result must follow `ids`, repeats included.
          tr: Her token'ı bir kez ve tablodaki sırayla döndürüyorsun. Sonuç, tekrarlarıyla birlikte `ids`'i izlemeli.
      - id: extra-brackets
        replace: ["table[ids]", "table[[ids]]"]
        say:
          en: Your result has an extra axis. `ids` is already a list, so it needs no brackets of its own.
          tr: Sonuçta fazladan bir eksen var. `ids` zaten bir liste; onu bir kez daha paranteze alma.
      - id: list-of-rows
        replace: ["table[ids]", "[table[i] for i in ids]"]
        say:
          en: The rows are right, but they are in a Python list, which has no `shape`. Return a numpy array.
          tr: Satırlar doğru, ama bir Python listesinin içindeler; listenin `shape`'i olmaz. numpy dizisi döndür.
    hints:
      - en: You need no loop. What does numpy do with a list of row numbers?
        tr: Döngüye gerek yok. numpy'a satır numaralarından oluşan bir liste verince ne oluyordu?
      - en: Put `ids` between square brackets after `table`, and return that.
        tr: "`table`'ın ardından köşeli parantez açıp içine `ids` yaz ve sonucu döndür."
    explanation:
      en: >-
        `table[ids]` is the whole first step of a transformer. Together with your `encode`, it takes you
        from a text to a matrix.
      tr: >-
        Transformer'ın ilk adımı `table[ids]` ifadesinden ibarettir. Yazdığın `encode` ile birlikte seni
        metinden matrise ulaştırır.

  - text:
      en: |
        ## How alike are two vectors?

        The dot product is a good start. A column in which both vectors have the same sign adds to it, and
        a column in which they disagree takes away:

        - cat and dog: $(2, -1, 2) \cdot (2, 1, 2) = 4 - 1 + 4 = 7$
        - cat and truck: $(2, -1, 2) \cdot (-2, 2, 1) = -4 - 2 + 2 = -4$

        But *cat* and *horse* score 18, while *cat* with itself scores only 9. Is a cat more like a horse
        than like a cat? No: the horse's numbers are just bigger.

        Picture a vector as an arrow: $(3, 4)$ goes 3 steps to the right and 4 up. It has a direction and a
        **length**, which by Pythagoras is $\sqrt{3^2 + 4^2} = 5$. The same recipe works for any number of
        entries: square, add up, take the root. *cat* has the length $\sqrt{4 + 1 + 4} = 3$, and *horse* 9.

        To compare only the directions, divide the dot product by both lengths, written $\|a\|$ and
        $\|b\|$. This is the **cosine similarity**:

        $$
        \cos(a, b) = \frac{a \cdot b}{\|a\| \, \|b\|}
        $$

        *cat* and *horse* now get $18 / (3 \cdot 9) = 0.667$, and *cat* and *dog* get $7 / (3 \cdot 3) = 0.778$.
        The dog wins.
      tr: |
        ## İki vektör ne kadar benzer?

        İç çarpım iyi bir başlangıç. İki vektörün aynı işareti taşıdığı sütunlar sonucu artırır, ters
        düştüğü sütunlar azaltır:

        - kedi ile köpek: $(2, -1, 2) \cdot (2, 1, 2) = 4 - 1 + 4 = 7$
        - kedi ile kamyon: $(2, -1, 2) \cdot (-2, 2, 1) = -4 - 2 + 2 = -4$

        Gelgelelim *kedi* ile *at* 18 alıyor, *kedi* ile kendisi ise yalnızca 9. Kedi, kediden çok ata mı
        benziyor? Hayır; atın sayıları büyük, o kadar.

        Vektörü bir ok gibi düşün: $(3, 4)$, 3 adım sağa, 4 adım yukarı gider. Okun bir yönü, bir de
        **uzunluğu** vardır; Pisagor bağıntısıyla $\sqrt{3^2 + 4^2} = 5$. Eleman sayısı kaç olursa olsun tarif
        aynıdır: karelerini al, topla, karekökünü bul. *kedi* için uzunluk $\sqrt{4 + 1 + 4} = 3$, *at* için 9.

        Yalnızca yönleri karşılaştırmak için iç çarpımı iki uzunluğa da böleriz. Uzunluklar $\|a\|$ ve $\|b\|$
        diye yazılır; çıkan sayıya **kosinüs benzerliği** denir:

        $$
        \cos(a, b) = \frac{a \cdot b}{\|a\| \, \|b\|}
        $$

        Şimdi *kedi* ile *at* $18 / (3 \cdot 9) = 0.667$, *kedi* ile *köpek* $7 / (3 \cdot 3) = 0.778$ alıyor.
        Köpek öne geçti.

  - id: cosine-by-hand
    type: blank
    params:
      a: rng.choice([[3, 4], [4, 3], [-3, 4], [-4, 3]])
      _direction: rng.permutation([3, 4])
      times: rng.integers(2, 5)
      b: times * _direction
      first: a[0] * b[0]
      second: a[1] * b[1]
      dot: a @ b
      square0: b[0] ** 2
      square1: b[1] ** 2
      length: 5 * times
      cosine: dot / (5 * length)
    require:
      - cosine not in (0, 1)
    variants: 12
    example: {a: 'np.array([3, 4])', _direction: 'np.array([4, 3])', times: 2}
    prompt:
      en: Take $a = {{a}}$ and $b = {{b}}$.
      tr: $a = {{a}}$ ve $b = {{b}}$ olsun.
    text:
      en: Their dot product is ____, the length of $b$ is ____, and their cosine similarity is ____.
      tr: İç çarpımları ____, $b$'nin uzunluğu ____, kosinüs benzerlikleri ____ olur.
    answers: [{number: '{{dot}}'}, {number: '{{length}}'}, {number: '{{cosine}}', atol: 0.001}]
    hints:
      - en: For the length, square each entry, add up, and take the root. You need the length of $a$ too.
        tr: Uzunluk için elemanların karelerini topla ve karekökünü al. $a$'nın uzunluğu da gerekecek.
    explanation:
      en: >-
        ${{first}} + {{second}} = {{dot}}$, and $\sqrt{ {{square0}} + {{square1}} } = {{length}}$, so the cosine is
        ${{dot}} / (5 \cdot {{length}}) = {{cosine}}$. One arrow is {{times}} times as long as the other, but only
        their directions count.
      tr: >-
        ${{first}} + {{second}} = {{dot}}$ ve $\sqrt{ {{square0}} + {{square1}} } = {{length}}$ olduğundan kosinüs
        ${{dot}} / (5 \cdot {{length}})$, yani `{{cosine}}` çıkar. Oklardan biri ötekinin {{times}} katı uzunlukta,
        ama sonucu yalnızca yönleri belirler.

  - figure: similarity
    data:
      caption:
        en: >-
          Compare *cat* with itself, then with *boulder*, and then *dog* with *truck*. What are the highest and
          the lowest cosine you can find? The vectors and their columns are made up; the cosines are computed.
        tr: >-
          *kedi* sözcüğünü önce kendisiyle, sonra *kaya* ile karşılaştır; ardından *köpek* ile *kamyon* çiftine bak.
          Bulabildiğin en yüksek ve en düşük kosinüs kaç? Vektörler ve sütunları uydurmadır; kosinüsler hesaplanır.
      axes:
        - {en: Alive, tr: Canlı}
        - {en: Big, tr: Büyük}
        - {en: Fast, tr: Hızlı}
      words:
        - {word: {en: cat, tr: kedi}, vector: [2, -1, 2]}
        - {word: {en: dog, tr: köpek}, vector: [2, 1, 2]}
        - {word: {en: horse, tr: at}, vector: [4, 4, 7]}
        - {word: {en: truck, tr: kamyon}, vector: [-2, 2, 1]}
        - {word: {en: boulder, tr: kaya}, vector: [-2, 1, -2]}

  - id: cosine-landmarks
    type: match
    prompt:
      en: Match each vector to its cosine similarity with $(1, 2)$. A quick sketch of the arrows may help.
      tr: Her vektörü, $(1, 2)$ ile olan kosinüs benzerliğiyle eşleştir. Okları kabaca çizmek işini kolaylaştırabilir.
    pairs:
      - [{id: tripled, text: '$(3, 6)$'}, {id: one, text: '1'}]
      - [{id: sideways, text: '$(2, -1)$'}, {id: zero, text: '0'}]
      - [{id: opposite, text: '$(-1, -2)$'}, {id: minus-one, text: '−1'}]
      - [{id: swapped, text: '$(2, 1)$'}, {id: near, text: '0.8'}]
    distractors:
      - {id: three, text: '3'}
    hints:
      - en: Start with the dot products, and look at their signs. Does stretching an arrow change its direction?
        tr: Önce iç çarpımları bul ve işaretlerine bak. Bir oku uzatmak yönünü değiştirir mi?
    explanation:
      en: >-
        The same direction gives 1, at any length. A right angle gives 0, and the opposite direction $-1$.
        Every other cosine lies between these ends, such as $4 / (\sqrt{5} \cdot \sqrt{5}) = 0.8$.
      tr: >-
        Uzunluk ne olursa olsun aynı yön 1 verir. Dik açı 0, ters yön $-1$ verir. Öteki bütün kosinüsler bu iki
        ucun arasında kalır; örneğin $4 / (\sqrt{5} \cdot \sqrt{5}) = 0.8$.

  - text:
      en: |
        ## Cosines in numpy

        `np.sqrt` takes square roots, so the length of `a` is `np.sqrt(a @ a)`: a vector's dot product with
        itself is the sum of its squares. numpy also has this ready-made. Its name for the length is *norm*:

        ```python
        >>> a = np.array([3.0, 4.0])
        >>> print(np.sqrt(a @ a), np.linalg.norm(a))
        5.0 5.0
        ```

        Careful: Python's `len(a)` is something else, the number of entries.
      tr: |
        ## numpy'da kosinüs

        Karekökü `np.sqrt` alır. Bir vektörün kendisiyle iç çarpımı, elemanlarının kareleri toplamı olduğundan
        `a`'nın uzunluğu `np.sqrt(a @ a)` olur. Bunun hazırı da var; numpy uzunluğa *norm* der:

        ```python
        >>> a = np.array([3.0, 4.0])
        >>> print(np.sqrt(a @ a), np.linalg.norm(a))
        5.0 5.0
        ```

        Dikkat: Python'daki `len(a)` başka bir şeydir, eleman sayısını verir.

  - id: cosine-function
    type: code
    prompt:
      en: >-
        Write `cosine(a, b)`, which returns the cosine similarity of two numpy vectors as one number. They
        have equally many entries, and neither is all zeros. Do not round, and leave them unchanged.
      tr: >-
        İki numpy vektörünün kosinüs benzerliğini tek bir sayı olarak döndüren `cosine(a, b)` fonksiyonunu yaz.
        Vektörlerin eleman sayıları eşit; hiçbiri yalnızca sıfırlardan oluşmuyor. Yuvarlama yapma, vektörleri
        de değiştirme.
    starter:
      en: |
        import numpy as np

        def cosine(a, b):
            # Compare the directions, whatever the lengths.
            ...
      tr: |
        import numpy as np

        def cosine(a, b):
            # Uzunluklar ne olursa olsun yönleri karşılaştır.
            ...
    solution: |
      import numpy as np

      def cosine(a, b):
          return a @ b / (np.linalg.norm(a) * np.linalg.norm(b))
    tests:
      - name: {en: Cat and horse, tr: Kedi ile at}
        setup: a, b = np.array([2.0, -1, 2]), np.array([4.0, 4, 7])
        call: cosine(a, b)
        unchanged: [a, b]
      - name: {en: Cat and truck, tr: Kedi ile kamyon}
        setup: a, b = np.array([2.0, -1, 2]), np.array([-2.0, 2, 1])
        call: cosine(a, b)
      - name: {en: Wider vectors, tr: Daha geniş vektörler}
        hidden: true
        setup: a, b = rng.normal(size=(2, 6))
        call: cosine(a, b)
      - name: {en: Whole numbers, tr: Tam sayılar}
        setup: a, b = np.array([3, -1, 2]), np.array([1, 4, -2])
        call: cosine(a, b)
        unchanged: [a, b]
    mistakes:
      - id: dot-product-only
        replace: [" / (np.linalg.norm(a) * np.linalg.norm(b))", ""]
        say:
          en: This is the dot product, which favours long vectors. Divide it by both lengths.
          tr: Bu iç çarpım; uzun vektörleri kayırır. Onu iki uzunluğa da böl.
      - id: missing-brackets
        replace: ["(np.linalg.norm(a) * np.linalg.norm(b))", "np.linalg.norm(a) * np.linalg.norm(b)"]
        say:
          en: You divide by one length and then multiply by the other. Put brackets around their product.
          tr: Bir uzunluğa bölüp ötekiyle çarpıyorsun. Uzunlukların çarpımını paranteze al.
      - id: squared-lengths
        replace: ["np.linalg.norm(a) * np.linalg.norm(b)", "(a @ a) * (b @ b)"]
        say:
          en: You divide by the sums of squares. A length is the square root of that sum.
          tr: Kareler toplamına bölüyorsun. Uzunluk, bu toplamın kareköküdür.
      - id: entry-count
        replace: ["np.linalg.norm", len]
        say:
          en: "`len` counts a vector's entries. The length of its arrow is `np.linalg.norm`."
          tr: "`len`, vektörün elemanlarını sayar. Okun uzunluğunu `np.linalg.norm` verir."
    hints:
      - en: "You need three numbers: the dot product and two lengths."
        tr: "Üç sayıya ihtiyacın var: iç çarpım ve iki uzunluk."
      - en: Divide `a @ b` by the product of `np.linalg.norm(a)` and `np.linalg.norm(b)`. Mind the brackets.
        tr: "`a @ b` sonucunu, `np.linalg.norm(a)` ile `np.linalg.norm(b)`'nin çarpımına böl. Parantezi unutma."
    explanation:
      en: Doubling `a` doubles both the dot product and the length of `a`, so the cosine stays as it was.
      tr: "`a`'yı ikiyle çarparsan iç çarpım da `a`'nın uzunluğu da iki katına çıkar; kosinüs değişmez."

  - id: cosine-not-probability
    type: choice
    prompt:
      en: >-
        The cosines of *cat* with *dog*, *horse* and *truck* are 0.778, 0.667 and −0.444. What does the
        0.778 tell you?
      tr: >-
        *kedi* sözcüğünün *köpek*, *at* ve *kamyon* ile kosinüsleri sırasıyla 0.778, 0.667 ve −0.444.
        Buradaki 0.778 sana ne söyler?
    options:
      - id: direction
        text: {en: The two vectors point in similar directions, tr: İki vektörün yakın yönlere baktığını}
        correct: true
      - id: next-token
        text: {en: '*dog* follows *cat* about 78% of the time', tr: '*kedi* sözcüğünün ardından %78 olasılıkla *köpek* geldiğini'}
        feedback:
          en: Then *horse* would follow 67% of the time, and that is over 100% already. And what would −44% be?
          tr: Öyle olsaydı *at* da %67 olasılıkla gelirdi; toplam şimdiden %100'ü aştı. Peki eksi %44 ne olacak?
      - id: synonym
        text: {en: There is a 78% chance that the words mean the same, tr: İki sözcüğün %78 olasılıkla eş anlamlı olduğunu}
        feedback:
          en: A chance cannot be negative, and a cosine can. It describes an angle, not how sure anyone is.
          tr: Olasılık negatif olamaz, kosinüs olabilir. Kosinüs bir açıyı anlatır, ne kadar emin olduğumuzu değil.
      - id: shared-entries
        text: {en: The two vectors share 78% of their entries, tr: İki vektörde elemanların %78'inin aynı olduğunu}
        feedback:
          en: Nothing is counted. $(1, 2)$ and $(3, 6)$ share no entry, and their cosine is 1.
          tr: Burada bir şey sayılmıyor. $(1, 2)$ ile $(3, 6)$ vektörlerinin ortak elemanı yok, ama kosinüsleri 1.
    hints:
      - en: Try each reading on the other two numbers as well. Does it still make sense?
        tr: Her yorumu öteki iki sayıda da dene. Hâlâ anlamlı mı?
    explanation:
      en: >-
        A cosine is no probability: it can be negative, and cosines need not add up to 1. Use it to rank,
        as in "*dog* is nearer than *horse*". Turning scores into probabilities is the next lesson's job.
      tr: >-
        Kosinüs olasılık değildir: negatif olabilir, kosinüslerin toplamı da 1 etmek zorunda değildir. Onu
        "*köpek* daha yakın, *at* daha uzak" diye sıralamak için kullan. Skorları olasılığa çevirmek sonraki dersin işi.

  - text:
      en: |
        ## Every token against every token

        A transformer compares all the tokens of a sentence with each other, and does it without a loop.
        If the rows of `x` are their embeddings, `x @ x.T` holds the dot product of every row with every row.

        To get cosines instead, first divide each row by its own length. That leaves arrows of length 1,
        whose dot products *are* their cosines. `np.linalg.norm` takes the same `axis` and `keepdims` as `sum`:

        ```python
        >>> x = np.array([[3.0, 4.0], [8.0, 6.0]])
        >>> print(np.linalg.norm(x, axis=-1, keepdims=True))
        [[ 5.]
         [10.]]
        ```

        The rows become $(0.6, 0.8)$ and $(0.8, 0.6)$. Their dot product is $0.48 + 0.48 = 0.96$, just as you
        found by hand.
      tr: |
        ## Her token'ı her token'la karşılaştır

        Transformer, bir cümledeki bütün token'ları birbiriyle karşılaştırır; hem de döngü kurmadan. `x`'in
        satırları bu token'ların embedding'leriyse `x @ x.T`, her satırın her satırla iç çarpımını verir.

        Kosinüsleri istiyorsan önce her satırı kendi uzunluğuna böl. Geriye uzunluğu 1 olan oklar kalır;
        bunların iç çarpımı zaten kosinüstür. `sum`'dan bildiğin `axis` ve `keepdims`, `np.linalg.norm` için de geçerli:

        ```python
        >>> x = np.array([[3.0, 4.0], [8.0, 6.0]])
        >>> print(np.linalg.norm(x, axis=-1, keepdims=True))
        [[ 5.]
         [10.]]
        ```

        Satırlar $(0.6, 0.8)$ ve $(0.8, 0.6)$ olur. İç çarpımları $0.48 + 0.48 = 0.96$; elle bulduğun sayının aynısı.

  - id: sentence-similarities
    type: code
    uses: [embed]
    prompt:
      en: |
        Write `similarities(ids, table)`. For a list of `n` ids, it returns an `(n, n)` matrix. Row `i`,
        column `j` holds the cosine similarity of the embeddings of `ids[i]` and `ids[j]`.

        Your `embed` is ready to call. No row of `table` is all zeros. Do not round, and leave the arguments
        unchanged.
      tr: |
        `similarities(ids, table)` fonksiyonunu yaz. Fonksiyon, `n` id'lik bir liste için `(n, n)` şeklinde bir
        matris döndürsün. Matrisin `i` satırı, `j` sütununda `ids[i]` ile `ids[j]` token'larının embedding'leri
        arasındaki kosinüs benzerliği bulunsun.

        Kendi `embed`'ini doğrudan çağırabilirsin. `table`'da yalnızca sıfırlardan oluşan satır yok. Yuvarlama
        yapma, argümanları da değiştirme.
    starter:
      en: |
        import numpy as np

        def similarities(ids, table):
            # Look up the rows, bring each to length 1,
            # and compare all with all.
            ...
      tr: |
        import numpy as np

        def similarities(ids, table):
            # Satırları çek, her birinin uzunluğunu 1 yap
            # ve hepsini birbiriyle karşılaştır.
            ...
    solution: |
      import numpy as np

      def similarities(ids, table):
          x = embed(ids, table)
          unit = x / np.linalg.norm(x, axis=-1, keepdims=True)
          return unit @ unit.T
    tests:
      - name: {en: "Dog, cat, horse, dog", tr: "Köpek, kedi, at, köpek"}
        setup: *animals
        call: similarities(ids, table)
        unchanged: [ids, table]
      - name: {en: As many tokens as columns, tr: Sütun sayısı kadar token}
        setup: table = np.array([[3.0, 4.0], [1.0, 0.0], [8.0, 6.0]])
        call: similarities([0, 2], table)
      - name: {en: A larger table, tr: Daha büyük bir tablo}
        hidden: true
        setup: table, ids = rng.normal(size=(9, 6)), rng.permutation(9)[:4].tolist()
        call: similarities(ids, table)
      - name: {en: "Whole numbers, and a single id", tr: Tam sayılar ve tek id}
        setup: table = np.array([[3, 4], [1, -2], [-2, 5]])
        call: (similarities([2, 0, 1], table), similarities([1], table))
        unchanged: [table]
    mistakes:
      - id: dot-products-only
        replace: ["unit @ unit.T", "x @ x.T"]
        say:
          en: These are plain dot products. Divide each row by its length first, so that a token scores 1 with itself.
          tr: Bunlar düz iç çarpımlar. Önce her satırı uzunluğuna böl; o zaman her token'ın kendisiyle benzerliği 1 çıkar.
      - id: one-length
        replace: ["np.linalg.norm(x, axis=-1, keepdims=True)", "np.linalg.norm(x)"]
        say:
          en: You divide by one length for the whole matrix. Each row has its own, so `np.linalg.norm` needs an axis.
          tr: Bütün matrisi tek bir uzunluğa bölüyorsun. Her satırın uzunluğu ayrıdır; `np.linalg.norm`'a eksen ver.
      - id: missing-keepdims
        replace: [", keepdims=True", ""]
        say:
          en: The rows' lengths are lined up with the columns. With `keepdims=True`, each one meets its own row.
          tr: Satırların uzunlukları sütunlarla eşleşiyor. `keepdims=True` verirsen her biri kendi satırına denk gelir.
      - id: misplaced-transpose
        replace: ["unit @ unit.T", "unit.T @ unit"]
        say:
          en: You compare columns with columns. The tokens are the rows, so transpose the matrix on the right.
          tr: Sütunları sütunlarla karşılaştırıyorsun. Token'lar satırlarda; devriğini alman gereken, sağdaki matris.
      - id: whole-table
        replace: ["embed(ids, table)", table]
        say:
          en: You compare the whole vocabulary. Look up the rows of `ids` first.
          tr: Bütün söz dağarcığını karşılaştırıyorsun. Önce `ids`'in gösterdiği satırları çek.
    hints:
      - en: "Follow the shapes: the embeddings are `(n, d)`, their lengths `(n, 1)`, and the result `(n, n)`."
        tr: "Şekilleri izle: embedding'ler `(n, d)`, uzunlukları `(n, 1)`, sonuç `(n, n)` olmalı."
      - en: After `x = embed(ids, table)`, divide `x` by `np.linalg.norm(x, axis=-1, keepdims=True)`.
        tr: "`x = embed(ids, table)` yazdıktan sonra `x`'i `np.linalg.norm(x, axis=-1, keepdims=True)` ile böl."
      - en: If the divided matrix is called `unit`, return `unit @ unit.T`.
        tr: Bölünmüş matrise `unit` dediysen `unit @ unit.T` döndür.
    explanation:
      en: >-
        The *diagonal*, from top left to bottom right, is all ones: there each token is compared with itself.
        In the first test the other two corners are 1 as well: the first *dog* and the last *dog* have exactly the same vector.
      tr: >-
        Sol üstten sağ alta inen *köşegende* her token kendisiyle karşılaştırıldığı için hep 1 vardır.
        İlk testte öteki iki köşe de 1
        çıkar: baştaki *köpek* ile sondaki *köpek* tıpatıp aynı vektörü almıştır.

  - text:
      en: |
        ## One word, two meanings

        Read these two sentences:

        - *The **bat** spread its wings.*
        - *The **bat** hit the ball.*

        You saw an animal in one and a piece of wood in the other, and it was the other words that told
        you which. Suppose that *bat* is one token, with the same id both times.
      tr: |
        ## Bir sözcük, iki anlam

        Şu iki cümleyi oku:

        - *Bana **yüz** lira ver.*
        - *Biraz da havuzda **yüz**.*

        Birinde bir sayı, ötekinde bir eylem gördün; hangisi olduğunu da çevredeki sözcüklerden anladın.
        Diyelim ki *yüz* tek bir token ve iki cümlede de aynı id'yi alıyor.

  - id: fixed-embedding
    type: choice
    prompt:
      en: You run `embed` on both sentences, with a well-trained table. How do the two rows for *bat* compare?
      tr: İyi eğitilmiş bir tabloyla iki cümleyi de `embed`'den geçiriyorsun. *yüz* için çıkan iki satır nasıl olur?
    options:
      - id: identical
        text: {en: They are exactly equal, tr: Tıpatıp aynı olur}
        correct: true
      - id: by-meaning
        text: {en: They are far apart, tr: Birbirinden çok uzak olur}
        feedback:
          en: That is what we would like. But training can only change the table's numbers, and one id has one row.
          tr: Keşke öyle olsa. Ama eğitim yalnızca tablodaki sayıları değiştirebilir; bir id'nin de tek satırı vardır.
      - id: by-neighbours
        text: {en: "They are close, but each leans towards its neighbours", tr: "Yakın olur, ama her biri komşularına doğru biraz kayar"}
        feedback:
          en: Look at your `embed` again. When it fetches the row of one id, do the other ids play any part?
          tr: Yazdığın `embed`'e bir daha bak. Bir id'nin satırını getirirken öteki id'lerin bir rolü var mı?
    hints:
      - en: What does `table[ids]` need to know in order to fetch one row?
        tr: "`table[ids]`, bir satırı getirmek için neyi bilmek zorunda?"
    explanation:
      en: >-
        The table gives a **fixed** embedding: the same id, the same row, in any sentence. That one row has to
        serve for all of the token's meanings.
      tr: >-
        Tablodan çıkan embedding **sabittir**: cümle ne olursa olsun aynı id, aynı satırı getirir. O tek satır,
        token'ın bütün anlamlarına yetmek zorundadır.

  - text:
      en: |
        The way out is to let a token take in some of its neighbours' vectors. Say the two columns stand
        for *animal* and *sport*, and *bat* is the undecided $(4, 4)$. Mix it half and half with *wings*,
        $(8, 0)$:

        $$
        0.5 \cdot (4, 4) + 0.5 \cdot (8, 0) = (2, 2) + (4, 0) = (6, 2)
        $$

        This bat is mostly an animal. A vector that depends on the surrounding text is called a
        **contextual** embedding. The table itself has not changed; only this sentence's copy of the row has.
      tr: |
        Çıkış yolu, token'ın komşularının vektörlerinden biraz pay almasıdır. İki sütun *sayı* ve *spor*
        anlamına gelsin; *yüz* de ikisinin ortasında, $(4, 4)$ olsun. Onu *lira* sözcüğünün vektörü $(8, 0)$
        ile yarı yarıya harmanlayalım:

        $$
        0.5 \cdot (4, 4) + 0.5 \cdot (8, 0) = (2, 2) + (4, 0) = (6, 2)
        $$

        Bu *yüz* artık daha çok bir sayı. Çevresindeki metne göre değişen vektöre **bağlamsal** embedding
        denir. Tablonun kendisi değişmedi; değişen yalnızca satırın bu cümledeki kopyası.

  - id: contextual-mix
    type: matrix
    prompt:
      en: >-
        Now the other sentence. *bat* is $(4, 4)$ again, and *ball* is $(0, 8)$. This time *bat* keeps a quarter
        of its own vector, and takes three quarters of that of *ball*. What is its new vector?
      tr: >-
        Sıra öteki cümlede. *yüz* yine $(4, 4)$, *havuzda* ise $(0, 8)$. Bu kez *yüz*, kendi vektörünün dörtte
        birini tutuyor, *havuzda* vektörünün de dörtte üçünü alıyor. Yeni vektörü ne olur?
    answer: [[1, 7]]
    hints:
      - en: Multiply the first vector by 0.25 and the second by 0.75. Then add them, entry by entry.
        tr: İlk vektörü 0.25 ile, ikincisini 0.75 ile çarp. Sonra ikisini eleman eleman topla.
    explanation:
      en: >-
        $(1, 1) + (0, 6) = (1, 7)$, mostly sport. The two bats started out equal, and their cosine is now only
        0.447. Here we chose the shares ourselves. Working them out from the sentence is what *attention* does.
      tr: >-
        $(1, 1) + (0, 6) = (1, 7)$; yani daha çok spor. İki *yüz* aynı vektörle başlamıştı, şimdi kosinüsleri yalnızca
        0.447. Burada payları biz seçtik. Onları cümleye bakarak hesaplayan düzeneğin adı *attention*.

  - text:
      en: |
        ## Check yourself

        You can now go from a text to ids, and from ids to a matrix with a row for each token. The rest
        of a transformer exists to turn these fixed rows into contextual ones. Can you:

        - give the shape of an embedding table, and that of an embedded sentence?
        - say who chooses the numbers in a real table?
        - explain why we divide the dot product by the lengths?
        - give two reasons why a cosine is not a probability?
        - say what a fixed embedding cannot do for the word *bat*?

        ## Further reading

        PyTorch's [Embedding](https://pytorch.org/docs/1.7.1/generated/torch.nn.Embedding.html) is your
        `embed` and its table in one class. Its first two parameters, `num_embeddings` and `embedding_dim`,
        are the table's rows and columns.
      tr: |
        ## Kendini yokla

        Artık metinden id'lere, id'lerden de her token'a bir satır düşen bir matrise geçebiliyorsun.
        Transformer'ın geri kalanı, işte bu sabit satırları bağlamsal hâle getirmek için vardır. Şunları
        yanıtlayabilir misin?

        - Embedding tablosunun şekli nedir? Ya embedding'lere çevrilmiş bir cümlenin?
        - Gerçek bir tablodaki sayıları kim belirler?
        - İç çarpımı neden uzunluklara böleriz?
        - Kosinüsün olasılık olmadığını gösteren iki neden nedir?
        - Sabit bir embedding, *yüz* sözcüğünde neden yetersiz kalır?

        ## Meraklısına

        PyTorch'taki [Embedding](https://pytorch.org/docs/1.7.1/generated/torch.nn.Embedding.html) (İngilizce),
        senin `embed`'inle tablosunu tek bir sınıfta toplar. İlk iki parametresi olan `num_embeddings` ile
        `embedding_dim`, tablonun satır ve sütun sayılarıdır.
