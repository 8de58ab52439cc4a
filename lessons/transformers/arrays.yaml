format: 1
id: arrays
language: en
title: {en: Vectors and matrices in numpy, tr: numpy ile vektörler ve matrisler}
summary:
  en: Start from a café bill, and learn the few numpy operations that a whole transformer is built from.
  tr: Bir kafe hesabından yola çık ve koca bir transformer'ı kurmaya yeten birkaç numpy işlemini öğren.
steps:
  - text:
      en: |
        You and your friends order 2 teas, 1 toast and 3 waters. A tea costs 3, a toast 5 and a water 1.
        **What is the bill?**

        If you got 14, you have just done the calculation that a language model spends most of its time
        on: multiply pairs of numbers, and add up. The model merely does it billions of times. In this
        lesson you learn to do a great many at once, with the Python package **numpy**. You need no
        numpy to begin, and no maths beyond that bill.

        ## A list that can calculate

        A list of numbers in a fixed order is called a **vector**. Our order is the vector $(2, 1, 3)$.
        numpy keeps it in an **array**:

        ```python
        >>> import numpy as np
        >>> order = np.array([2, 1, 3])
        >>> prices = np.array([3, 5, 1])
        >>> print(prices + 1)
        [4 6 2]
        >>> print(order * prices)
        [6 5 3]
        ```

        Lines that start with `>>>` are what we type; the others are Python's answers. The first line
        loads numpy under the short name `np`.

        Arithmetic on arrays goes **entry by entry**, with no loop. A single number is applied to every
        entry. With two arrays, the first entry meets the first, the second meets the second, and so on.
        This holds for `+`, `-`, `*` and `/`.
      tr: |
        Arkadaşlarınla 2 çay, 1 tost, 3 su söylediniz. Çay 3, tost 5, su 1 lira olsun. **Hesap ne tutar?**

        14 bulduysan, bir dil modelinin vaktinin çoğunu harcadığı işlemi yaptın demektir: sayıları ikişer
        ikişer çarpıp toplamak. Modelin tek farkı, bunu milyarlarca kez yapması. Bu derste, **numpy** adlı
        Python paketiyle böyle pek çok hesabı tek seferde yapmayı öğreneceksin. Başlamak için numpy bilmen
        gerekmiyor; matematik olarak da bu hesap yeter.

        ## Hesap yapabilen bir liste

        Sırası belli bir sayı listesine **vektör** denir. Siparişimiz $(2, 1, 3)$ vektörüdür. numpy onu bir
        **dizide** (array) tutar:

        ```python
        >>> import numpy as np
        >>> order = np.array([2, 1, 3])   # sipariş
        >>> prices = np.array([3, 5, 1])  # fiyatlar
        >>> print(prices + 1)
        [4 6 2]
        >>> print(order * prices)
        [6 5 3]
        ```

        `>>>` ile başlayan satırları biz yazıyoruz; ötekiler Python'ın yanıtları. İlk satır numpy'ı `np` kısa
        adıyla yükler. Kurs boyunca ondalık sayıları da Python'daki gibi noktayla yazacağız.

        Dizilerde dört işlem, döngüye gerek kalmadan **eleman eleman** yapılır. Tek bir sayı bütün elemanlara
        uygulanır. İki dizi varsa birinci eleman birinciyle, ikinci eleman ikinciyle işleme girer. Bu,
        `+`, `-`, `*` ve `/` için hep böyledir.

  - id: entry-by-entry
    type: matrix
    params:
      a: rng.choice([1, 2, 3, 4, 5], 3, replace=False)
      b: rng.choice(6, 3, replace=False)
      c: rng.integers(1, 6)
      product: a * b
      result: product + c
    require:
      - a * b != a + b
    variants: 16
    example: {a: 'np.array([1, 2, 3])', b: 'np.array([4, 0, 2])', c: 1}
    prompt:
      en: "`a` is `np.array({{a}})` and `b` is `np.array({{b}})`. What is `a * b + {{c}}`?"
      tr: "`a = np.array({{a}})` ve `b = np.array({{b}})` olsun. `a * b + {{c}}` ne verir?"
    answer: ['{{result}}']
    hints:
      - en: Multiply first, entry by entry. Then add {{c}} to each of the three results.
        tr: Önce eleman eleman çarp. Sonra çıkan üç sayının her birine {{c}} ekle.
    explanation:
      en: "`a * b` is ${{product}}$, and the {{c}} is added to every entry: ${{result}}$."
      tr: "`a * b`, ${{product}}$ verir; sonra her elemana {{c}} eklenir: ${{result}}$."

  - id: first-array-program
    type: code
    prompt:
      en: |
        Your first numpy program. The café has a sale: everything is half price. Add one line at the end
        that prints the new prices, as one array.

        Calculate them from `prices`, and keep that name. Your program is also run with other prices, so
        typing in the three answers will not pass.
      tr: |
        İşte ilk numpy programın. Kafede indirim var: her şey yarı fiyatına. Sona bir satır ekle ve yeni
        fiyatları tek bir dizi olarak yazdır.

        Sonucu `prices` dizisinden hesapla, bu adı da değiştirme. Programın başka fiyatlarla da çalıştırılacak;
        yani üç sayıyı elle yazarsan geçemezsin.
    starter:
      en: |
        import numpy as np

        prices = np.array([3.0, 5.0, 1.0])

        # Print the prices, halved.
      tr: |
        import numpy as np

        prices = np.array([3.0, 5.0, 1.0])

        # Fiyatların yarısını yazdır.
    solution: |
      import numpy as np

      prices = np.array([3.0, 5.0, 1.0])

      print(prices / 2)
    expected: '[1.5 2.5 0.5]'
    vary:
      prices: rng.integers(2, 40, size=rng.integers(4, 7)) * 1.0
    mistakes:
      - id: prices-unchanged
        replace: ["prices / 2", prices]
        say:
          en: These are the old prices. Dividing makes a new array and leaves `prices` as it was, so print the division's result.
          tr: Bunlar eski fiyatlar. Bölme yeni bir dizi üretir, `prices` olduğu gibi kalır; bölmenin sonucunu yazdır.
      - id: rounded-down
        replace: ["prices / 2", "prices // 2"]
        say:
          en: "`//` rounds down, so the halves are lost. Divide with a single `/`."
          tr: "`//` aşağı yuvarladığı için buçuklar kayboluyor. Tek `/` ile böl."
      - id: prices-doubled
        replace: ["prices / 2", "prices * 2"]
        say:
          en: Your prices have doubled. For half, divide by 2 or multiply by 0.5.
          tr: Fiyatlar iki katına çıkmış. Yarısını bulmak için 2'ye böl ya da 0.5 ile çarp.
    hints:
      - en: "`print(prices + 1)` would show every price raised by 1. Which operation halves a number?"
        tr: "`print(prices + 1)`, her fiyatın 1 fazlasını gösterirdi. Bir sayının yarısını hangi işlemle bulursun?"
      - en: Write `print(...)`, with `prices` divided by 2 between the brackets. The sign for dividing is `/`.
        tr: "`print(...)` yaz ve parantezin içinde `prices` dizisini 2'ye böl. Bölme işareti `/`."
    explanation:
      en: "`prices / 2` divides every entry. The line would be the same for a menu of a million items."
      tr: "`prices / 2` bütün elemanları böler. Menüde bir milyon ürün olsaydı da aynı satırı yazardın."

  - text:
      en: |
        ## The dot product

        `order * prices` gave what we spent on each item. For the bill, one step is left: add up.

        $$
        (2, 1, 3) \cdot (3, 5, 1) = 2 \cdot 3 + 1 \cdot 5 + 3 \cdot 1 = 14
        $$

        This is the **dot product**: two vectors go in, and *one number* comes out. The vectors must have
        equally many entries, since every item needs its price. An array's `.sum()` does the adding, but
        the dot product is so common that it has a sign of its own, `@`:

        ```python
        >>> print((order * prices).sum())
        14
        >>> print(order @ prices)
        14
        ```
      tr: |
        ## İç çarpım

        `order * prices`, her ürüne ne ödediğimizi verdi. Hesabı bulmak için tek adım kaldı: toplamak.

        $$
        (2, 1, 3) \cdot (3, 5, 1) = 2 \cdot 3 + 1 \cdot 5 + 3 \cdot 1 = 14
        $$

        Bu işlemin adı **iç çarpım**: iki vektör girer, *tek bir sayı* çıkar. Her ürünün bir fiyatı olması
        gerektiğinden vektörlerin eleman sayıları eşit olmalıdır. Toplamayı dizinin `.sum()` metodu yapar; ama
        iç çarpım o kadar sık kullanılır ki kendine ait bir işareti vardır: `@`.

        ```python
        >>> print((order * prices).sum())
        14
        >>> print(order @ prices)
        14
        ```

  - id: dot-product-by-hand
    type: choice
    params:
      a: rng.integers([1, 1, -3], [5, 5, 0])
      b: rng.integers(1, 5, 3)
      first: a[0] * b[0]
      second: a[1] * b[1]
      last: a[2] * b[2]
      lost: abs(last)
      dot: a @ b
      unsigned: abs(a) @ b
      of_sums: a.sum() * b.sum()
    require:
      - len({dot, unsigned, of_sums}) == 3
      - a[0] != a[1] and len(set(b)) == 3
      - a.sum() > 1
    variants: 16
    example: {a: 'np.array([1, 2, -1])', b: 'np.array([3, 1, 4])'}
    prompt:
      en: Entries can be negative too. What is `np.array({{a}}) @ np.array({{b}})`?
      tr: Elemanlar negatif de olabilir. `np.array({{a}}) @ np.array({{b}})` ne verir?
    options:
      - {id: one, text: '`{{dot}}`', correct: true}
      - id: not-added
        text: '`[{{first}} {{second}} {{last}}]`'
        feedback:
          en: That is what `*` gives. `@` goes one step further, and adds these up.
          tr: Bu, `*` işleminin sonucu. `@` bir adım daha atar ve bunları toplar.
      - id: sign-lost
        text: '`{{unsigned}}`'
        feedback:
          en: Mind the minus sign. The last pair gives ${{last}}$, which lowers the total.
          tr: Eksi işaretine dikkat. Son çiftin çarpımı ${{last}}$; toplamı azaltır.
      - id: sums-multiplied
        text: '`{{of_sums}}`'
        feedback:
          en: You added up each vector, and then multiplied. Multiply the pairs first, and add afterwards.
          tr: Önce her vektörü toplayıp sonra çarpmışsın. Önce karşılıklı elemanları çarp, sonra topla.
    hints:
      - en: Treat it as a bill. Multiply first with first, second with second, third with third. Then what?
        tr: Kafe hesabı gibi düşün. Birinciyi birinciyle, ikinciyi ikinciyle, üçüncüyü üçüncüyle çarp. Ya sonra?
    explanation:
      en: ${{first}} + {{second}} - {{lost}} = {{dot}}$. Pairs with the same sign push a dot product up, and pairs with opposite signs pull it down.
      tr: ${{first}} + {{second}} - {{lost}} = {{dot}}$. Aynı işaretli çiftler iç çarpımı artırır, zıt işaretli çiftler azaltır.

  - text:
      en: |
        ## Rows and columns

        A second group comes in, and orders 3 toasts and a water. Put one order under the other, and you
        have a **matrix**, a table of numbers:

        | | Tea | Toast | Water |
        |---|---|---|---|
        | Group 0 | 2 | 1 | 3 |
        | Group 1 | 0 | 3 | 1 |

        ```python
        >>> orders = np.array([[2, 1, 3],
        ...                    [0, 3, 1]])
        >>> print(orders.shape)
        (2, 3)
        >>> print(orders[1])
        [0 3 1]
        >>> print(orders[0, 2])
        3
        ```

        The **shape** says how large the array is in each direction: 2 rows, 3 columns. Rows always come
        first, also when you pick an entry, and counting starts at 0. So `orders[0, 2]` is group 0's water.

        Each direction is called an **axis**. A matrix has two. A vector has just one, so the shape of
        `prices` is `(3,)`, which is Python's way to write a shape with one number.

        To get the sizes as plain numbers, write `n, d = orders.shape`, or pick one: `orders.shape[1]` is 3.
        `len(orders)` gives the number of rows.
      tr: |
        ## Satırlar ve sütunlar

        İkinci bir masa da 3 tost ile 1 su söylüyor. İki siparişi alt alta yazınca bir **matris**, yani bir
        sayı tablosu elde edersin:

        | | Çay | Tost | Su |
        |---|---|---|---|
        | Masa 0 | 2 | 1 | 3 |
        | Masa 1 | 0 | 3 | 1 |

        ```python
        >>> orders = np.array([[2, 1, 3],
        ...                    [0, 3, 1]])
        >>> print(orders.shape)
        (2, 3)
        >>> print(orders[1])
        [0 3 1]
        >>> print(orders[0, 2])
        3
        ```

        Dizinin **şekli** (numpy'daki adıyla `shape`), her yönde ne kadar uzandığını söyler: 2 satır, 3 sütun.
        Eleman seçerken de önce satır, sonra sütun yazılır ve saymaya 0'dan başlanır. Yani `orders[0, 2]`,
        0 numaralı masanın söylediği su sayısıdır.

        Bu yönlerin her birine **eksen** denir. Matrisin iki ekseni vardır, vektörün bir. Bu yüzden `prices`
        dizisinin şekli `(3,)` olur; Python tek sayılık bir şekli böyle yazar.

        Satır ve sütun sayılarını ayrı ayrı almak için `n, d = orders.shape` yazabilir ya da birini seçebilirsin:
        `orders.shape[1]` 3 verir. `len(orders)` ise satır sayısıdır.

  - id: read-a-matrix
    type: blank
    params:
      n: rng.integers(3, 6)
      d: rng.integers(2, 4)
      m: rng.permutation(max(10, n * d))[:n * d].reshape(n, d)
      i: rng.integers(1, n)
      j: rng.integers(1, d)
      row: m[i]
      entry: m[i, j]
    require:
      - n != d and n * d <= 12
      - i != j
    variants: 16
    example: {n: 4, d: 2, m: 'np.array([[5, 8], [1, 6], [9, 4], [7, 0]])', i: 2, j: 1}
    prompt:
      en: "`m` is `np.array({{m}})`."
      tr: "`m = np.array({{m}})` olsun."
    text:
      en: "`m.shape` is ____, and `m[{{i}}, {{j}}]` is ____."
      tr: "`m.shape` ____ verir; `m[{{i}}, {{j}}]` ise ____ olur."
    answers: [{shape: ['{{n}}', '{{d}}']}, {number: '{{entry}}'}]
    hints:
      - en: Each inner list is one row. Write them under each other, and number rows and columns from 0.
        tr: İçteki her liste bir satırdır. Onları alt alta yaz; satırları da sütunları da 0'dan başlayarak numarala.
    explanation:
      en: There are {{n}} rows of {{d}} entries. Counting from 0, row {{i}} is ${{row}}$, and its entry {{j}} is {{entry}}.
      tr: Her biri {{d}} elemanlı {{n}} satır var. 0'dan başlayarak sayınca {{i}} numaralı satır ${{row}}$, onun {{j}} numaralı elemanı da {{entry}} olur.

  - text:
      en: |
        ## Many dot products at once

        Would the café across the road be cheaper? Write each café's prices as a *column*, and `@` works
        out every group's bill in every café:

        $$
        \begin{pmatrix} 2 & 1 & 3 \\ 0 & 3 & 1 \end{pmatrix}
        \begin{pmatrix} 3 & 2 \\ 5 & 4 \\ 1 & 3 \end{pmatrix}
        = \begin{pmatrix} 14 & 17 \\ 16 & 15 \end{pmatrix}
        $$

        This is the **matrix product**. Each entry is the dot product of one *row* of the left matrix with
        one *column* of the right matrix. The 17 is the first group in the second café:
        $(2, 1, 3) \cdot (2, 4, 3) = 4 + 4 + 9$. So they should stay, and the other group should cross the road.
      tr: |
        ## Tek seferde birçok iç çarpım

        Karşıdaki kafe daha mı ucuza gelirdi? Her kafenin fiyatlarını birer *sütun* olarak yazarsan `@`, her
        masanın her kafedeki hesabını çıkarır:

        $$
        \begin{pmatrix} 2 & 1 & 3 \\ 0 & 3 & 1 \end{pmatrix}
        \begin{pmatrix} 3 & 2 \\ 5 & 4 \\ 1 & 3 \end{pmatrix}
        = \begin{pmatrix} 14 & 17 \\ 16 & 15 \end{pmatrix}
        $$

        Buna **matris çarpımı** denir. Sonucun her elemanı, soldaki matrisin bir *satırıyla* sağdaki matrisin
        bir *sütununun* iç çarpımıdır. Örneğin 17, ilk masanın ikinci kafedeki hesabı:
        $(2, 1, 3) \cdot (2, 4, 3) = 4 + 4 + 9$. Demek ki ilk masa yerinde kalmalı, öteki masa karşıya geçmeli.

  - id: matrix-product-by-hand
    type: matrix
    params:
      a: np.array([rng.permutation([0, *rng.integers(1, 4, 2)]) for _ in range(2)])
      b: rng.permutation([0, *rng.integers(1, 5, 5)]).reshape(3, 2)
      c: a @ b
      a00: a[0, 0]
      a01: a[0, 1]
      a02: a[0, 2]
      a10: a[1, 0]
      a11: a[1, 1]
      a12: a[1, 2]
      b00: b[0, 0]
      b01: b[0, 1]
      b10: b[1, 0]
      b11: b[1, 1]
      b20: b[2, 0]
      b21: b[2, 1]
      c00: c[0, 0]
      c01: c[0, 1]
      c10: c[1, 0]
      c11: c[1, 1]
    require:
      - len(set(c.flat)) == 4 and c.max() <= 15
      - a.any(axis=0)
    variants: 16
    example: {a: 'np.array([[1, 0, 2], [3, 1, 0]])', b: 'np.array([[2, 1], [4, 0], [1, 3]])'}
    prompt:
      en: |
        Work out this matrix product.

        $$
        \begin{pmatrix} {{a00}} & {{a01}} & {{a02}} \\ {{a10}} & {{a11}} & {{a12}} \end{pmatrix}
        \begin{pmatrix} {{b00}} & {{b01}} \\ {{b10}} & {{b11}} \\ {{b20}} & {{b21}} \end{pmatrix}
        $$
      tr: |
        Bu matris çarpımını hesapla.

        $$
        \begin{pmatrix} {{a00}} & {{a01}} & {{a02}} \\ {{a10}} & {{a11}} & {{a12}} \end{pmatrix}
        \begin{pmatrix} {{b00}} & {{b01}} \\ {{b10}} & {{b11}} \\ {{b20}} & {{b21}} \end{pmatrix}
        $$
    answer: '{{c}}'
    hints:
      - en: Go along a row of the left matrix, and down a column of the right one.
        tr: Soldaki matriste satır boyunca sağa, sağdaki matriste sütun boyunca aşağı ilerle.
      - en: The top left entry is $({{a00}}, {{a01}}, {{a02}}) \cdot ({{b00}}, {{b10}}, {{b20}})$. For the top right, keep the row and take the other column.
        tr: Sol üstteki eleman $({{a00}}, {{a01}}, {{a02}}) \cdot ({{b00}}, {{b10}}, {{b20}})$. Sağ üstteki için aynı satırı öteki sütunla çarp.
    explanation:
      en: >-
        The first row gives ${{a00}} \cdot {{b00}} + {{a01}} \cdot {{b10}} + {{a02}} \cdot {{b20}} = {{c00}}$ and
        ${{a00}} \cdot {{b01}} + {{a01}} \cdot {{b11}} + {{a02}} \cdot {{b21}} = {{c01}}$. The second gives
        ${{a10}} \cdot {{b00}} + {{a11}} \cdot {{b10}} + {{a12}} \cdot {{b20}} = {{c10}}$ and
        ${{a10}} \cdot {{b01}} + {{a11}} \cdot {{b11}} + {{a12}} \cdot {{b21}} = {{c11}}$.
      tr: >-
        İlk satırdan ${{a00}} \cdot {{b00}} + {{a01}} \cdot {{b10}} + {{a02}} \cdot {{b20}} = {{c00}}$ ve
        ${{a00}} \cdot {{b01}} + {{a01}} \cdot {{b11}} + {{a02}} \cdot {{b21}} = {{c01}}$ gelir. İkinciden
        ${{a10}} \cdot {{b00}} + {{a11}} \cdot {{b10}} + {{a12}} \cdot {{b20}} = {{c10}}$ ve
        ${{a10}} \cdot {{b01}} + {{a11}} \cdot {{b11}} + {{a12}} \cdot {{b21}} = {{c11}}$.

  - text:
      en: |
        ## Follow the shapes

        With 5 groups, 3 items and 4 cafés, the product is `(5, 3) @ (3, 4)`, and the bills have the shape
        `(5, 4)`. The two **inner** sizes must be equal, and they are summed away. The two **outer** sizes
        remain. So the order matters: `(3, 4) @ (5, 3)` is an error.

        What if the price lists come as rows? Then turn them into columns with the **transpose**, `.T`:

        ```python
        >>> menus = np.array([[3, 5, 1],
        ...                   [2, 4, 3]])
        >>> print(menus.T)
        [[3 2]
         [5 4]
         [1 3]]
        ```

        The first row has become the first column, and the shape has gone from `(2, 3)` to `(3, 2)`.
        Whenever numpy complains, print the shapes. They usually show what is wrong.
      tr: |
        ## Şekilleri izle

        5 masa, 3 ürün ve 4 kafe varsa çarpım `(5, 3) @ (3, 4)` olur, hesapların şekli de `(5, 4)` çıkar.
        **İçteki** iki sayı eşit olmalıdır; toplama sırasında bunlar kaybolur. **Dıştaki** iki sayı kalır.
        Demek ki sıra önemli: `(3, 4) @ (5, 3)` hata verir.

        Ya fiyat listeleri satır satır yazılmışsa? O zaman matrisin **devriğini** (transpozunu) alırsın. `.T`,
        satırları sütuna çevirir:

        ```python
        >>> menus = np.array([[3, 5, 1],
        ...                   [2, 4, 3]])
        >>> print(menus.T)
        [[3 2]
         [5 4]
         [1 3]]
        ```

        İlk satır ilk sütun oldu; şekil de `(2, 3)` iken `(3, 2)` oldu. numpy ne zaman hata verse önce
        şekilleri yazdır. Sorun çoğunlukla orada görünür.

  - id: product-shapes
    type: match
    params:
      n: rng.integers(2, 10)
      m: rng.integers(2, 10)
      d: rng.integers(2, 10)
    require:
      - len({n, m, d}) == 3
    variants: 16
    example: {n: 4, m: 5, d: 3}
    prompt:
      en: "`a` has the shape `({{n}}, {{d}})`, and `b` has the shape `({{m}}, {{d}})`. What is the shape of each result?"
      tr: "`a`'nın şekli `({{n}}, {{d}})`, `b`'nin şekli `({{m}}, {{d}})`. Her işlemde sonucun şekli ne olur?"
    pairs:
      - [{id: a-bt, text: '`a @ b.T`'}, {id: four-five, text: '`({{n}}, {{m}})`'}]
      - [{id: b-at, text: '`b @ a.T`'}, {id: five-four, text: '`({{m}}, {{n}})`'}]
      - [{id: at-a, text: '`a.T @ a`'}, {id: three-three, text: '`({{d}}, {{d}})`'}]
      - [{id: a-b, text: '`a @ b`'}, {id: error, text: {en: An error, tr: Hata verir}}]
    distractors:
      - {id: four-four, text: '`({{n}}, {{n}})`'}
    hints:
      - en: Write the two shapes side by side, flipping the one with `.T`. Are the inner sizes equal?
        tr: İki şekli yan yana yaz; `.T` olanı ters çevir. İçteki sayılar eşit mi?
    explanation:
      en: >-
        `({{n}}, {{d}}) @ ({{d}}, {{m}})` leaves `({{n}}, {{m}})`, `({{m}}, {{d}}) @ ({{d}}, {{n}})` leaves
        `({{m}}, {{n}})`, and `({{d}}, {{n}}) @ ({{n}}, {{d}})` leaves `({{d}}, {{d}})`. In
        `({{n}}, {{d}}) @ ({{m}}, {{d}})`, rows of {{d}} entries would meet columns of {{m}}.
      tr: >-
        `({{n}}, {{d}}) @ ({{d}}, {{m}})` çarpımından `({{n}}, {{m}})`, `({{m}}, {{d}}) @ ({{d}}, {{n}})` çarpımından
        `({{m}}, {{n}})`, `({{d}}, {{n}}) @ ({{n}}, {{d}})` çarpımından `({{d}}, {{d}})` kalır.
        `({{n}}, {{d}}) @ ({{m}}, {{d}})` ise {{d}} elemanlı satırları {{m}} elemanlı sütunlarla çarpmaya kalkar.

  - id: all-the-bills
    type: code
    prompt:
      en: |
        Complete the function `bills(orders, menus)`, in place of the `...`. It gets two numpy matrices:

        | Array | A row for each | A column for each |
        |---|---|---|
        | `orders` | group | item |
        | `menus` | café | item |
        | The result | group | café |

        **Return** the matrix of every group's bill in every café. This time you need not print anything:
        the tests call your function with matrices of various sizes.
      tr: |
        `...` yerine kendi kodunu yazarak `bills(orders, menus)` fonksiyonunu tamamla. Fonksiyon iki numpy
        matrisi alıyor:

        | Dizi | Her satır | Her sütun |
        |---|---|---|
        | `orders` | bir masa | bir ürün |
        | `menus` | bir kafe | bir ürün |
        | Sonuç | bir masa | bir kafe |

        Her masanın her kafedeki hesabını içeren matrisi `return` ile **döndür**. Bu kez bir şey yazdırman
        gerekmiyor: testler, fonksiyonunu çeşitli büyüklükte matrislerle çağıracak.
    starter:
      en: |
        import numpy as np

        def bills(orders, menus):
            # Every row of orders has to meet every row of menus.
            return ...
      tr: |
        import numpy as np

        def bills(orders, menus):
            # orders'ın her satırı, menus'ün her satırıyla karşılaşmalı.
            return ...
    solution: |
      import numpy as np

      def bills(orders, menus):
          return orders @ menus.T
    tests:
      - name: {en: "Two groups, three items, two cafés", tr: "İki masa, üç ürün, iki kafe"}
        setup: orders, menus = np.array([[2, 1, 3], [0, 3, 1]]), np.array([[3, 5, 1], [2, 4, 3]])
        call: bills(orders, menus)
      - name: {en: Two of everything, tr: Her şeyden ikişer tane}
        setup: orders, menus = np.array([[1, 2], [4, 0]]), np.array([[3, 5], [2, 6]])
        call: bills(orders, menus)
      - name: {en: "Five groups, four items, three cafés", tr: "Beş masa, dört ürün, üç kafe"}
        hidden: true
        setup: orders, menus = rng.integers(0, 5, size=(5, 4)), rng.integers(2, 20, size=(3, 4)) / 2
        call: bills(orders, menus)
      - name: {en: "One group, or one café", tr: Tek masa ya da tek kafe}
        hidden: true
        setup: orders, menus = rng.integers(1, 5, size=(3, 4)), rng.integers(2, 20, size=(2, 4)) / 2
        call: (bills(orders[:1], menus), bills(orders, menus[:1]))
    mistakes:
      - id: missing-transpose
        replace: ["menus.T", menus]
        say:
          en: "`@` pairs rows with *columns*, but each café's prices are a row of `menus`. Turn them into columns."
          tr: "`@`, satırları *sütunlarla* çarpar; oysa her kafenin fiyatları `menus`'ün bir satırında. Onları sütuna çevir."
      - id: elementwise-product
        replace: ["orders @ menus.T", "orders * menus"]
        say:
          en: "`*` multiplies entry by entry, and adds nothing up. A bill is a dot product, so you need `@`."
          tr: "`*` eleman eleman çarpar, hiçbir şeyi toplamaz. Hesap bir iç çarpımdır; sana `@` gerekiyor."
      - id: swapped-operands
        replace: ["orders @ menus.T", "menus @ orders.T"]
        say:
          en: The bills are right, but your rows are cafés. The result's rows come from the matrix on the left of `@`.
          tr: Hesaplar doğru, ama satırlarda kafeler var. Sonucun satırları, `@` işaretinin solundaki matristen gelir.
      - id: misplaced-transpose
        replace: ["orders @ menus.T", "orders.T @ menus"]
        say:
          en: You transposed the wrong matrix. The items must be the inner size, the one that is summed away.
          tr: Yanlış matrisin devriğini almışsın. İçte kalıp toplamada kaybolan sayı, ürün sayısı olmalı.
    hints:
      - en: You have (groups, items) and (cafés, items), and you want (groups, cafés). Which size must be on the inside?
        tr: Elinde (masa, ürün) ve (kafe, ürün) var; (masa, kafe) istiyorsun. Hangi sayı içte kalmalı?
      - en: Put `orders` on the left of `@`. On the right, you need the transpose of `menus`.
        tr: "`@` işaretinin soluna `orders` yaz. Sağına `menus`'ün devriği gelmeli."
    explanation:
      en: >-
        `orders @ menus.T` holds the dot product of every row of one matrix with every row of the other.
        Remember this line: with other names, it is how a transformer compares each word with every other.
      tr: >-
        `orders @ menus.T`, bir matrisin her satırıyla ötekinin her satırının iç çarpımını verir. Bu satırı
        unutma: transformer da sözcükleri birbiriyle aynı işlemle karşılaştırır; yalnızca adlar değişir.

  - text:
      en: |
        ## Adding along an axis

        `orders.sum()` adds up the whole matrix. Give it an `axis`, and it adds in one direction only:

        ```python
        >>> print(orders)
        [[2 1 3]
         [0 3 1]]
        >>> print(orders.sum(axis=0))   # down: a total for each item
        [2 4 4]
        >>> print(orders.sum(axis=1))   # across: a total for each group
        [6 4]
        ```

        **The axis that you name is the one that disappears.** From the shape `(2, 3)`, `axis=0` removes
        the 2, and `axis=1` removes the 3. As with Python's lists, `-1` means "the last", so here `axis=-1`
        is the same as `axis=1`. We will mostly write that. `.max()` and `.mean()` work in the same way.

        An array can have more axes. A week of such tables, stacked up, has the shape `(7, 2, 3)`: days,
        groups, items. The rule stays the same.
      tr: |
        ## Bir eksen boyunca toplamak

        `orders.sum()` matrisin tamamını toplar. `axis` ile bir eksen belirtirsen yalnızca o yönde toplar:

        ```python
        >>> print(orders)
        [[2 1 3]
         [0 3 1]]
        >>> print(orders.sum(axis=0))   # aşağı doğru: her ürünün toplamı
        [2 4 4]
        >>> print(orders.sum(axis=1))   # sağa doğru: her masanın toplamı
        [6 4]
        ```

        **Hangi ekseni söylersen o kaybolur.** Şekil `(2, 3)` ise `axis=0` 2'yi, `axis=1` de 3'ü götürür.
        Python listelerindeki gibi `-1` "sonuncu" demektir; yani burada `axis=-1` ile `axis=1` aynı şeydir.
        Biz çoğunlukla `-1` yazacağız. En büyüğü bulan `.max()` ile ortalamayı bulan `.mean()` de böyle çalışır.

        Bir dizinin daha çok ekseni de olabilir. Bir haftanın tablolarını üst üste koyarsan dizinin şekli `(7, 2, 3)`
        olur: gün, masa, ürün. Kural yine aynıdır.

  - id: axis-disappears
    type: blank
    params:
      days: rng.integers(2, 10)
      groups: rng.integers(2, 10)
      items: rng.integers(2, 10)
    require:
      - len({days, groups, items}) == 3
    variants: 16
    example: {days: 6, groups: 4, items: 5}
    prompt:
      en: "`x` has the shape `({{days}}, {{groups}}, {{items}})`: {{days}} days, {{groups}} groups, {{items}} items."
      tr: "`x` dizisinin şekli `({{days}}, {{groups}}, {{items}})`: {{days}} gün, {{groups}} masa, {{items}} ürün."
    text:
      en: "`x.sum(axis=0)` has the shape ____, and `x.max(axis=-1)` has the shape ____."
      tr: "`x.sum(axis=0)` sonucunun şekli ____, `x.max(axis=-1)` sonucunun şekli ____ olur."
    answers: [{shape: ['{{groups}}', '{{items}}']}, {shape: ['{{days}}', '{{groups}}']}]
    hints:
      - en: Cross out the named axis in `({{days}}, {{groups}}, {{items}})`, and write down what is left.
        tr: "`({{days}}, {{groups}}, {{items}})` içinde, belirtilen eksenin üstünü çiz ve kalanı yaz."
    explanation:
      en: >-
        Adding up the days leaves one table, `({{groups}}, {{items}})`. Taking the largest over the items leaves one
        number for each day and group, `({{days}}, {{groups}})`.
      tr: >-
        Günleri toplayınca tek bir tablo kalır: `({{groups}}, {{items}})`. Ürünler arasından en büyüğü alınca her gün
        ve masa için tek bir sayı kalır: `({{days}}, {{groups}})`.

  - text:
      en: |
        ## Broadcasting

        `orders` is `(2, 3)` and `prices` is `(3,)`. The shapes differ, and yet `*` works, because numpy uses
        `prices` again for each row:

        ```python
        >>> print(orders * prices)
        [[ 6  5  3]
         [ 0 15  1]]
        ```

        This stretching is called **broadcasting**, and it applies to `+`, `-`, `*` and `/`. numpy lines the
        two shapes up **from the right**. Sizes that meet must be equal, unless one of them is 1 or is
        missing; that one is stretched to fit.

        | Shapes | What happens |
        |---|---|
        | `(2, 3)` and `(3,)` | 3 meets 3. The one row serves both rows |
        | `(2, 3)` and `(2, 1)` | 3 meets 1, and 2 meets 2. The one column serves all three columns |
        | `(2, 3)` and `(2,)` | 3 meets 2: an error |
      tr: |
        ## Yayma (broadcasting)

        `orders`'ın şekli `(2, 3)`, `prices`'ınki `(3,)`. Şekiller farklı olduğu hâlde `*` çalışır, çünkü numpy
        `prices` dizisini her satır için yeniden kullanır:

        ```python
        >>> print(orders * prices)
        [[ 6  5  3]
         [ 0 15  1]]
        ```

        Küçük diziyi böyle çoğaltmaya **yayma** (broadcasting) denir; `+`, `-`, `*` ve `/` için geçerlidir. numpy
        iki şekli **sağdan** hizalar. Karşı karşıya gelen sayılar eşit olmalıdır. Biri 1 ise ya da hiç yoksa
        sorun çıkmaz; o taraf, ötekine uyacak kadar yayılır.

        | Şekiller | Ne olur? |
        |---|---|
        | `(2, 3)` ve `(3,)` | 3'ün karşısında 3 var. Tek satır, iki satıra da uygulanır |
        | `(2, 3)` ve `(2, 1)` | 3'ün karşısında 1, 2'nin karşısında 2 var. Tek sütun, üç sütuna da uygulanır |
        | `(2, 3)` ve `(2,)` | 3'ün karşısında 2 var: hata |

  - id: what-broadcasts
    type: choice
    params:
      n: rng.integers(3, 10)
      d: rng.integers(3, 10)
    require:
      - n != d
    variants: 16
    example: {n: 4, d: 5}
    prompt:
      en: "`x` has the shape `({{n}}, {{d}})`. For which shapes of `y` does `x + y` work? Tick all that do."
      tr: "`x`'in şekli `({{n}}, {{d}})`. `y`'nin şekli hangisi olursa `x + y` çalışır? Uyanların hepsini işaretle."
    options:
      - {id: row, text: '`({{d}},)`', correct: true}
      - {id: column, text: '`({{n}}, 1)`', correct: true}
      - id: one-per-row
        text: '`({{n}},)`'
        feedback:
          en: It looks like one number for each row, but shapes line up from the right. This {{n}} meets the {{d}}.
          tr: Her satıra bir sayı düşüyor gibi görünüyor, ama şekiller sağdan hizalanır. Burada {{n}} ile {{d}} karşı karşıya gelir.
      - id: flipped
        text: '`({{d}}, {{n}})`'
        feedback:
          en: That would suit `@`. For `+`, the last sizes meet each other, and {{d}} is not {{n}}.
          tr: Bu şekil `@` için uygun olurdu. `+` işleminde son sayılar karşılaşır; {{d}} ile {{n}} eşit değil.
    hints:
      - en: Write each shape under `({{n}}, {{d}})`, pushed to the right. Is every size equal to its partner, or 1?
        tr: Her şekli, sağa yaslayarak `({{n}}, {{d}})` şeklinin altına yaz. Sayıların her biri üstündekine ya da 1'e eşit mi?
    explanation:
      en: "`({{d}},)` is one row, added to all {{n}} rows. `({{n}}, 1)` is one column, added to all {{d}} columns."
      tr: "`({{d}},)` tek bir satırdır; {{n}} satırın hepsine eklenir. `({{n}}, 1)` tek bir sütundur; {{d}} sütunun hepsine eklenir."

  - text:
      en: |
        ## One number for each row

        What share of each group's order was tea, toast or water? We must divide each row by its own total.
        But the totals, `[6 4]`, have the shape `(2,)`, which does not fit `(2, 3)`. We need them as a column.

        `keepdims=True` does that. The summed axis stays, with size 1:

        ```python
        >>> print(orders.sum(axis=-1, keepdims=True))
        [[6]
         [4]]
        ```

        This is `(2, 1)`, so the 6 is stretched along the first row and the 4 along the second. Dividing
        turns the second row, $(0, 3, 1)$, into $(0, 0.75, 0.25)$.

        Beware of square matrices. Forget `keepdims` on a `(3, 3)`, and the totals *do* fit, as a row. You
        get no error, just wrong numbers.
      tr: |
        ## Her satıra bir sayı

        Her masanın siparişinde çayın, tostun, suyun payı ne? Bunun için her satırı kendi toplamına bölmeliyiz.
        Ama toplamların, yani `[6 4]` dizisinin şekli `(2,)`; bu da `(2, 3)` ile uyuşmuyor. Onları sütun olarak almalıyız.

        `keepdims=True` tam bu işe yarar. Toplanan eksen kaybolmaz, uzunluğu 1 olarak kalır:

        ```python
        >>> print(orders.sum(axis=-1, keepdims=True))
        [[6]
         [4]]
        ```

        Şekil artık `(2, 1)`; 6 ilk satır boyunca, 4 de ikinci satır boyunca yayılır. Bölünce ikinci satır
        $(0, 3, 1)$ iken $(0, 0.75, 0.25)$ olur.

        Kare matrislere dikkat et. `(3, 3)` şeklindeki bir matriste `keepdims`'i unutursan toplamlar bu kez satır olarak
        *uyar*. Hata mesajı almazsın, ama sayılar yanlış çıkar.

  - id: row-shares
    type: code
    prompt:
      en: |
        Write `shares(x)`. It gets a numpy matrix, and returns one of the same shape in which each entry is
        divided by the total of its **row**. No row adds up to 0.

        Do not round. Return a new array, and leave `x` itself unchanged.
      tr: |
        `shares(x)` fonksiyonunu yaz. Fonksiyon bir numpy matrisi alsın; her elemanı kendi **satırının**
        toplamına bölerek aynı şekle sahip bir matris döndürsün. Toplamı 0 olan satır yok.

        Yuvarlama yapma. Yeni bir dizi döndür; `x`'in kendisi değişmesin.
    starter:
      en: |
        import numpy as np

        def shares(x):
            totals = ...  # one total for each row
            return ...
      tr: |
        import numpy as np

        def shares(x):
            totals = ...  # her satır için bir toplam
            return ...
    solution: |
      import numpy as np

      def shares(x):
          totals = x.sum(axis=-1, keepdims=True)
          return x / totals
    tests:
      - name: {en: A square matrix, tr: Kare matris}
        setup: x = np.array([[1.0, 3.0], [8.0, 2.0]])
        call: shares(x)
        unchanged: [x]
      - name: {en: Two groups and three items, tr: "İki masa, üç ürün"}
        setup: x = np.array([[2.0, 1.0, 3.0], [0.0, 3.0, 1.0]])
        call: shares(x)
      - name: {en: More rows than columns, tr: Satırı sütunundan çok olan matris}
        hidden: true
        setup: x = rng.uniform(0.5, 5, size=(6, 4))
        call: shares(x)
      - name: {en: Whole numbers, tr: Tam sayılar}
        setup: x = np.array([[2, 1, 5], [0, 3, 1]])
        call: shares(x)
        unchanged: [x]
      - name: {en: "Negative entries, one row, and one column", tr: "Negatif elemanlar, tek satır ve tek sütun"}
        hidden: true
        setup: x = rng.uniform(0.5, 1, size=(2, 3)) * np.array([[4, -1, 1], [-4, 1, -1]])
        call: (shares(x), shares(x[:1]), shares(x[:, :1]))
        unchanged: [x]
    mistakes:
      - id: one-total
        replace: ["axis=-1, keepdims=True", ""]
        say:
          en: You divide by the total of the whole matrix. Give `sum` an axis, so that each row gets its own.
          tr: Bütün matrisin toplamına bölüyorsun. `sum`'a bir eksen ver ki her satırın toplamı ayrı çıksın.
      - id: wrong-axis
        replace: ["axis=-1", "axis=0"]
        say:
          en: Your columns add up to 1, but the rows should. `axis=0` adds downwards; you need to add across.
          tr: Sütunların toplamı 1 ediyor; oysa satırlarınki etmeli. `axis=0` aşağı doğru toplar, sen sağa doğru toplamalısın.
      - id: missing-keepdims
        replace: [", keepdims=True", ""]
        say:
          en: Your totals are right, but numpy lays them along a row. Make them a column with `keepdims=True`.
          tr: Toplamlar doğru, ama numpy onları satır gibi yerleştiriyor. `keepdims=True` ile sütun hâline getir.
    hints:
      - en: For a `(2, 3)` matrix, which shape must `totals` have, so that each total is stretched along its own row?
        tr: "`(2, 3)` şeklindeki bir matriste her toplamın kendi satırına yayılması için `totals`'ın şekli ne olmalı?"
      - en: Sum along the last axis, and keep that axis. Then divide `x` by `totals`.
        tr: Son eksen boyunca topla ve o ekseni koru. Sonra `x`'i `totals`'a böl.
      - en: The first line is `totals = x.sum(axis=-1, keepdims=True)`.
        tr: İlk satır `totals = x.sum(axis=-1, keepdims=True)` olacak.
    explanation:
      en: >-
        Every row now adds up to 1. You will write `axis=-1, keepdims=True` many more times: this very line is
        half of the *softmax*, which turns a model's scores into probabilities.
      tr: >-
        Artık her satırın toplamı 1. `axis=-1, keepdims=True` kalıbını daha çok yazacaksın: modelin skorlarını
        olasılığa çeviren *softmax*'ın yarısı, tam da bu işlemdir.

  - text:
      en: |
        ## Check yourself

        From here on, the rows will be the pieces of a sentence instead of groups in a café. The operations
        stay the same. Can you:

        - say how `a * b` and `a @ b` differ for two vectors?
        - give the shape of `(7, 2) @ (2, 9)`, and say why the other order fails?
        - take the dot product of every row of `a` with every row of `b`, in one line?
        - say which axis to sum over to get one total for each row?
        - explain what `keepdims=True` is for?

        If one of these makes you hesitate, go back to its section and try it with numbers of your own.

        ## Further reading

        The [NumPy user guide](https://docs.scipy.org/doc/numpy/user/) is the place to go on. Start with
        *NumPy: the absolute basics for beginners*; the guide's *Broadcasting* page has the rule in full.
      tr: |
        ## Kendini yokla

        Bundan sonra satırlarda kafedeki masalar değil, bir cümlenin parçaları olacak. İşlemler ise aynı kalacak.
        Şunları yanıtlayabilir misin?

        - İki vektör için `a * b` ile `a @ b` arasındaki fark nedir?
        - `(7, 2) @ (2, 9)` çarpımının şekli ne olur? Ters sırayla neden çarpılamaz?
        - `a`'nın her satırıyla `b`'nin her satırının iç çarpımını tek satırda nasıl alırsın?
        - Her satırın toplamını bulmak için hangi eksen boyunca toplarsın?
        - `keepdims=True` ne işe yarar?

        Duraksadığın bir soru varsa ilgili bölüme dön ve bir de kendi seçtiğin sayılarla dene.

        ## Meraklısına

        Devamı için [NumPy kullanım kılavuzuna](https://docs.scipy.org/doc/numpy/user/) (İngilizce) bakabilirsin.
        *NumPy: the absolute basics for beginners* bölümüyle başla; yayma kuralının tamamı *Broadcasting* bölümünde.
