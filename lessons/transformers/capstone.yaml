format: 1
id: capstone
language: en
title: {en: Your own transformer, tr: Kendi transformer'ın}
summary:
  en: Put your own functions together, give them a tiny model's weights, and watch them write English and Turkish.
  tr: Kendi fonksiyonlarını birleştir, küçük bir modelin ağırlıklarını ver ve Türkçe, İngilizce cümleler yazmalarını izle.
steps:
  - text:
      en: |
        You have written a tokenizer, attention, a block and a sampler, and tested each on made-up
        numbers. **If you join them and type *The cat*, will they finish the sentence?**

        They will, once they have learned weights to work with. This lesson supplies the weights, and
        nothing else: every calculation is done by code that you wrote.

        ## The plan

        Our model is **decoder-only**, like GPT. It continues a text and has no source sentence, so
        it needs neither an encoder nor cross-attention. What is left of a decoder block is masked
        self-attention and feed-forward, and that is your pre-norm `block` with a causal mask.

        We trained it on 234 short sentences, half of them English and half Turkish. A large language
        model wrote them for this course, and they are all of this kind:

        > The cat drinks milk in the kitchen.
        >
        > Dedem her sabah çay içiyor.

        The second means "My grandfather drinks tea every morning". Nobody told the model that there
        are two languages.
      tr: |
        Bir tokenizer, attention, bir blok ve bir örnekleyici yazdın; her birini uydurma sayılarla
        denedin. **Hepsini birleştirip *Kedi* yazsan cümlenin gerisini getirirler mi?**

        Getirirler; yeter ki ellerinde öğrenilmiş ağırlıklar olsun. Bu derste sana yalnızca ağırlıkları
        veriyoruz. Bütün hesabı senin yazdığın kod yapacak.

        ## Plan

        Modelimiz, GPT gibi **yalnızca decoder'dan** oluşuyor (decoder-only). İşi bir metni sürdürmek;
        ortada kaynak cümle olmadığı için encoder'a da cross-attention'a da gerek yok. Decoder bloğundan
        geriye maskeli self-attention ile feed-forward kalıyor. Bu da nedensel maskeyle çalışan, senin
        pre-norm `block` fonksiyonun.

        Modeli, yarısı Türkçe, yarısı İngilizce 234 kısa cümleyle eğittik. Cümleleri bu kurs için büyük
        bir dil modeli yazdı; hepsi şunlara benziyor:

        > Dedem her sabah çay içiyor.
        >
        > The cat drinks milk in the kitchen.

        İkincisi "Kedi mutfakta süt içiyor" demek. Ortada iki ayrı dil olduğunu modele kimse söylemedi.

  - id: missing-part-symptoms
    type: match
    prompt:
      en: Before you assemble the parts, recall what each is for. What goes wrong without it?
      tr: Parçaları birleştirmeden önce ne işe yaradıklarını hatırla. Hangisi eksik olursa ne ters gider?
    pairs:
      - - {id: sinusoidal, text: "`sinusoidal`"}
        - id: same-row
          text: {en: A token enters as the same row wherever it stands, tr: Token nerede durursa dursun aynı satırla girer}
      - - {id: causal-mask, text: "`causal_mask`"}
        - {id: peeking, text: {en: Rows read the tokens that come after them, tr: Satırlar kendilerinden sonraki token'ları okur}}
      - - {id: multi-head, text: "`multi_head`"}
        - {id: alone, text: {en: No row learns anything from another, tr: Hiçbir satır ötekilerden bilgi alamaz}}
      - - {id: decode, text: "`decode`"}
        - {id: numbers, text: {en: The result stays a list of ids, tr: Sonuç bir id listesi olarak kalır}}
    hints:
      - en: Only one of these moves information between tokens. Another limits where it may come from.
        tr: Token'lar arasında bilgi taşıyan tek bir parça var. Bir başkası da bilginin nereden gelebileceğini sınırlıyor.
    explanation:
      en: >-
        Leaving out one of the first three need not raise an error, since the shapes still fit. The
        model just computes something that it was not trained for.
      tr: >-
        İlk üçünden birini unutursan hata mesajı bile almayabilirsin, çünkü şekiller yine tutar. Model
        yalnızca, eğitildiğinden başka bir hesap yapmış olur.

  - text:
      en: |
        ## What is in a model

        A trained model is a file of numbers. Ours has 160 tokens, rows of width 32, and two blocks.
        In the exercises it is a dictionary called `model`:

        | Key | Holds |
        |---|---|
        | `"vocab"`, `"merges"` | The tokenizer: 40 characters, and 120 merges |
        | `"embedding"` | One row for each token |
        | `"layers"` | A list with one `p` for each block, as your `block` takes it |
        | `"heads"` | The number of heads, 4 |
        | `"norm"` | The `gain` and `bias` of one last layer norm |
        | `"w_out"` | A `(32, 160)` matrix that turns a row into logits |

        The size of a model is the number of its learned weights, also called **parameters**. Count
        them from the shapes. A feed-forward network here widens a row from 32 to 64 and narrows it
        again, with a bias each time: $32 \cdot 64 + 64 + 64 \cdot 32 + 32 = 4192$.
      tr: |
        ## Bir modelin içinde ne var?

        Eğitilmiş model, sayılarla dolu bir dosyadır. Bizimkinde 160 token ve iki blok var; satırların
        genişliği 32. Alıştırmalarda onu `model` adlı bir sözlük olarak bulacaksın:

        | Anahtar | İçeriği |
        |---|---|
        | `"vocab"`, `"merges"` | Tokenizer: 40 karakter ve 120 birleştirme |
        | `"embedding"` | Her token için bir satır |
        | `"layers"` | Her blok için, `block` fonksiyonunun beklediği biçimde bir `p` içeren liste |
        | `"heads"` | Head sayısı: 4 |
        | `"norm"` | En sondaki layer norm'un `gain` ve `bias` değerleri |
        | `"w_out"` | Bir satırı logit'lere çeviren `(32, 160)` şeklinde bir matris |

        Modelin büyüklüğü, öğrenilmiş ağırlıklarının, yani **parametrelerinin** sayısıyla ölçülür.
        Bunları dizilerin şekillerinden sayabilirsin. Buradaki feed-forward ağı satırı 32'den 64'e genişletip yeniden
        daraltır, iki adımda da bias ekler: $32 \cdot 64 + 64 + 64 \cdot 32 + 32 = 4192$.

  - id: count-tiny-weights
    type: blank
    prompt:
      en: Count some more of this model's learned weights. Its attention has no biases.
      tr: Bu modelin öğrenilmiş ağırlıklarını saymayı sürdür. Attention'da bias yok.
    text:
      en: >-
        The embedding table has ____ weights. The multi-head attention of one block has ____. The
        sinusoidal table has ____.
      tr: >-
        Öğrenilmiş ağırlık sayısı embedding tablosunda ____, tek bir bloğun multi-head attention'ında
        ____, sinüzoidal konum tablosunda ise ____ olur.
    answers: [{number: 5120}, {number: 4096}, {number: 0}]
    hints:
      - en: Attention has `w_q`, `w_k`, `w_v` and `w_o`, all square. The heads share out their columns.
        tr: Attention'da hepsi kare olan `w_q`, `w_k`, `w_v` ve `w_o` var. Head'ler bunların sütunlarını paylaşır.
      - en: Where did the numbers of the sinusoidal table come from?
        tr: Sinüzoidal tablodaki sayılar nereden geliyordu?
    explanation:
      en: >-
        $160 \cdot 32 = 5120$ and $4 \cdot 32 \cdot 32 = 4096$, whatever the number of heads. The
        positions come from a formula, so nothing in them is learned. The whole model has 27,136
        weights; the smallest GPT-2 has 124 million.
      tr: >-
        $160 \cdot 32 = 5120$; head sayısı ne olursa olsun $4 \cdot 32 \cdot 32 = 4096$. Konumlar
        formülden gelir, onlarda öğrenilen bir şey yoktur. Modelin tamamında 27 136 ağırlık var; en küçük
        GPT-2'de ise 124 milyon.

  - text:
      en: |
        ## From text to rows

        In training, every sentence began and ended with a line break, `"\n"`, whose id is 0. So a
        prompt must begin with one too: it tells the model that a sentence starts here. Your `encode`
        cuts `"\nThe cat drinks "` into four tokens, three of which end in a space:

        | Position | 0 | 1 | 2 | 3 |
        |---|---|---|---|---|
        | Token | `"\n"` | `"The "` | `"cat "` | `"drinks "` |
        | Id | 0 | 52 | 97 | 104 |

        Each row must say *what* the token is and *where* it stands. Row 52 of the embedding table
        begins $(0.52, -0.79, \dots)$. The sinusoidal row of position 1 begins
        $(\sin 1, \cos 1, \dots) = (0.84, 0.54, \dots)$. So `"The "` enters the model as
        $(1.36, -0.25, \dots)$.
      tr: |
        ## Metinden satırlara

        Eğitimde her cümle bir satır sonu karakteriyle, yani id'si 0 olan `"\n"` ile başlayıp bitiyordu.
        Bu yüzden prompt da onunla başlamalı; model yeni bir cümlenin başladığını böyle anlar. Yazdığın
        `encode`, `"\nKedi süt "` metnini yedi token'a böler:

        | Konum | 0 | 1 | 2 | 3 | 4 | 5 | 6 |
        |---|---|---|---|---|---|---|---|
        | Token | `"\n"` | `"K"` | `"edi "` | `"s"` | `"ü"` | `"t"` | `" "` |
        | Id | 0 | 5 | 141 | 25 | 36 | 26 | 1 |

        Her satır, token'ın hem *ne* olduğunu hem de *nerede* durduğunu söylemeli. Embedding tablosunun
        5 numaralı satırı $(0.84, -0.38, \dots)$ diye başlıyor. Sinüzoidal tabloda 1 numaralı konumun
        satırı ise $(\sin 1, \cos 1, \dots) = (0.84, 0.54, \dots)$. Demek ki `"K"`, modele
        $(1.68, 0.16, \dots)$ olarak girer.

  - id: model-input
    type: code
    uses: [embed, sinusoidal]
    provides: [model_input]
    prompt:
      en: |
        Write `model_input(ids, table)` with your `embed` and `sinusoidal`. `ids` is a list of `n` ids,
        at least one, and `table` is an embedding table of an even width `d`.

        Return an `(n, d)` array: each token's embedding plus the sinusoidal row of its position,
        counted from 0. Scale neither of them, and leave the arguments unchanged.
      tr: |
        Kendi `embed` ve `sinusoidal` fonksiyonlarınla `model_input(ids, table)` fonksiyonunu yaz. `ids`,
        en az bir elemanlı, `n` uzunluğunda bir id listesi; `table` ise genişliği `d` (çift sayı) olan bir
        embedding tablosu.

        `(n, d)` şeklinde bir dizi döndür: her token'ın embedding'i ile konumunun sinüzoidal satırının
        toplamı. Konumlar 0'dan başlar. Hiçbirini ölçekleme, argümanları değiştirme.
    starter:
      en: |
        import numpy as np

        def model_input(ids, table):
            # What each token is, plus where it stands.
            ...
      tr: |
        import numpy as np

        def model_input(ids, table):
            # Her token'ın ne olduğu, artı nerede durduğu.
            ...
    solution: |
      import numpy as np

      def model_input(ids, table):
          return embed(ids, table) + sinusoidal(len(ids), table.shape[1])
    tests:
      - name: {en: A token that comes twice, tr: İki kez geçen bir token}
        setup: |
          ids = [2, 0, 2]
          table = rng.uniform(-1, 1, size=(5, 4)).round(1)
        call: model_input(ids, table)
        unchanged: [ids, table]
      - name: {en: "Other sizes, and a single token", tr: Başka büyüklükler ve tek bir token}
        hidden: true
        points: 2
        setup: |
          ids = rng.integers(0, 9, size=rng.integers(11, 15)).tolist()
          table = rng.normal(size=(9, 6))
        call: "[model_input(ids[:n], table) for n in (1, 6, len(ids))]"
      - name: {en: A table of whole numbers, tr: Tam sayılı bir tablo}
        setup: ids, table = [1, 2, 1], np.array([[1, 0], [0, 2], [3, -1]])
        call: model_input(ids, table)
        unchanged: [ids, table]
    mistakes:
      - id: positions-not-added
        replace: [" + sinusoidal(len(ids), table.shape[1])", ""]
        say:
          en: These are the embeddings alone, so a token gets the same row everywhere. Add the positions.
          tr: Bunlar yalnızca embedding'ler; bir token her yerde aynı satırı alıyor. Konumları da ekle.
      - id: positions-by-id
        replace: ["sinusoidal(len(ids), table.shape[1])", "sinusoidal(*table.shape)[ids]"]
        say:
          en: You look up the sinusoidal rows by id. They go by place in the text, whichever token is there.
          tr: Sinüzoidal satırları id'ye göre alıyorsun. Oysa hangi token olursa olsun, metindeki sıraya göre alınırlar.
      - id: positions-side-by-side
        replace:
          - embed(ids, table) + sinusoidal(len(ids), table.shape[1])
          - np.hstack([embed(ids, table), sinusoidal(len(ids), table.shape[1])])
        say:
          en: You put the two rows side by side, which doubles the width. Add them entry by entry.
          tr: İki satırı yan yana koymuşsun; genişlik ikiye katlanıyor. Onları eleman eleman topla.
    hints:
      - en: You need two arrays of the same shape, one from each function.
        tr: Şekli aynı olan iki diziye ihtiyacın var; her fonksiyondan bir tane.
      - en: Call `embed(ids, table)` and `sinusoidal(n, d)`, where `n` is `len(ids)` and `d` is `table.shape[1]`.
        tr: "`embed(ids, table)` ile `sinusoidal(n, d)` çağrılarını topla; `n` için `len(ids)`, `d` için `table.shape[1]` yaz."
    explanation:
      en: The token that comes twice now has two different rows, so attention can tell its two places apart.
      tr: İki kez geçen token'ın artık iki farklı satırı var; attention bu iki yeri birbirinden ayırabilir.

  - text:
      en: |
        ## From rows to logits

        The four rows now go through the blocks, each block working on the result of the one before.
        The shape stays `(4, 32)` all the way.

        A pre-norm block normalises what its sublayers read, but never the running sum that it hands
        on. That is why the model has one more layer norm of its own, for the finished sum. The
        matrix `w_out` has a column for each token, and a row's dot product with that column is the
        token's logit: `(4, 32) @ (32, 160)` gives `(4, 160)`.

        Here are the likeliest tokens in the last row, after a softmax. These numbers are real:

        | Prompt | `"m"` (milk) | `"wat"` (water) | `"te"` (tea) |
        |---|---|---|---|
        | `"\nThe cat drinks "` | 0.698 | 0.189 | 0.082 |
        | `"\nThe teacher drinks "` | 0.246 | 0.252 | 0.475 |

        Both prompts end in the same token at the same position. Only attention can have told that
        row who is drinking.
      tr: |
        ## Satırlardan logit'lere

        Yedi satır şimdi bloklardan geçer; her blok bir öncekinin sonucunu işler. Şekil yol boyunca
        `(7, 32)` kalır.

        Pre-norm blok, alt katmanlarının okuduğu girdiyi normalize eder; ama sonraki bloğa aktardığı
        toplama dokunmaz. Modelde, bu toplamın son hâli için ayrı bir layer norm bulunması bundandır.
        `w_out` matrisinde her token'a bir sütun düşer; satırın o sütunla iç çarpımı, token'ın logit'idir:
        `(7, 32) @ (32, 160)` çarpımından `(7, 160)` çıkar.

        Son satıra softmax uygulayınca en olası token şöyle çıkıyor. Bu sayılar gerçek:

        | Prompt | En olası token | Olasılığı |
        |---|---|---|
        | `"\nKedi süt "` | `"içiyor."` | 0.783 |
        | `"\nKedi şarkı "` | `"s"` (söylüyor) | 0.902 |

        İki prompt da aynı konumda, aynı token'la, yani bir boşlukla bitiyor.
        Boşluktan önce hangi sözcüğün geldiğini o
        satıra ancak attention söylemiş olabilir.

  - id: forward-pass-order
    type: order
    prompt:
      en: Put the way from ids to logits in order. Two of the lines do not belong in this model.
      tr: Id'lerden logit'lere giden yolu sırala. Satırlardan ikisinin bu modelde yeri yok.
    lines:
      - {id: embed, text: {en: Look up the embeddings, tr: Embedding'leri tablodan al}}
      - {id: positions, text: {en: Add the positions, tr: Konumları ekle}}
      - {id: blocks, text: {en: Run the blocks with the causal mask, tr: Blokları nedensel maskeyle çalıştır}}
      - {id: norm, text: {en: Apply the model's own layer norm, tr: Modelin kendi layer norm'unu uygula}}
      - {id: project, text: {en: Multiply by `w_out`, tr: "`w_out` ile çarp"}}
    distractors:
      - {id: unmasked, text: {en: Run the blocks with no mask, tr: Blokları maskesiz çalıştır}}
      - {id: cross, text: {en: Attend to the encoder's output, tr: Encoder'ın çıktısına attention uygula}}
    hints:
      - en: The layer norm's `gain` has 32 entries. Up to which step are the rows that wide?
        tr: Layer norm'un `gain` dizisi 32 elemanlı. Satırlar hangi adıma kadar bu genişlikte?
      - en: Weights only work in the calculation that they were trained in.
        tr: Ağırlıklar yalnızca, eğitildikleri hesabın içinde işe yarar.
    explanation:
      en: >-
        The mask stays on even though there is no future to copy now. Without it the earlier rows
        would change in the first block, and the last row would read those changed rows in the second.
      tr: >-
        Artık kopya çekilecek bir gelecek olmasa da maske yerinde kalır. Maske olmasaydı önceki satırlar
        ilk blokta değişir, son satır da ikinci blokta bu değişmiş satırları okurdu.

  - id: model-logits
    type: code
    uses: [model_input, causal_mask, block, layer_norm]
    provides: [transformer]
    data: &model {model: capstone/model.json}
    limits: &limits {seconds: 10}
    prompt:
      en: |
        Write `transformer(ids, model)`. For a list of `n` ids, at least one, it returns the logits of
        **every** position, of shape `(n, vocabulary size)`.

        | Your function | Gets from `model` |
        |---|---|
        | `model_input(ids, table)` | `"embedding"` |
        | `block(x, p, heads, allowed)`, under `causal_mask(n)` | Each `p` of `"layers"` in turn, and `"heads"` |
        | `layer_norm(x, p)`, once, after the blocks | `"norm"` |

        Last, project as `x @ model["w_out"]`. The trained `model` is ready to use, but your function
        is also given models of other sizes and depths. Leave the arguments unchanged.
      tr: |
        `transformer(ids, model)` fonksiyonunu yaz. En az bir elemanlı, `n` uzunluğunda bir id listesi
        alsın ve **bütün** konumların logit'lerini döndürsün: `n` satır, her token için de bir sütun.

        | Senin fonksiyonun | `model`'den aldığı |
        |---|---|
        | `model_input(ids, table)` | `"embedding"` |
        | `block(x, p, heads, allowed)`, `causal_mask(n)` ile | Sırayla `"layers"` içindeki her `p` ve `"heads"` |
        | `layer_norm(x, p)`, bloklardan sonra bir kez | `"norm"` |

        En son `x @ model["w_out"]` projeksiyonunu al. Eğitilmiş `model` kullanıma hazır; ama fonksiyonuna
        büyüklüğü ve blok sayısı farklı modeller de verilecek. Argümanları değiştirme.
    starter:
      en: |
        import numpy as np

        def transformer(ids, model):
            # Rows, blocks, layer norm, logits.
            ...
      tr: |
        import numpy as np

        def transformer(ids, model):
            # Satırlar, bloklar, layer norm, logit'ler.
            ...
    solution: |
      import numpy as np

      def transformer(ids, model):
          x = model_input(ids, model["embedding"])
          allowed = causal_mask(len(ids))
          for p in model["layers"]:
              x = block(x, p, model["heads"], allowed)
          x = layer_norm(x, model["norm"])
          return x @ model["w_out"]
    compare: {atol: 1e-4}
    tests:
      - name: {en: The trained model on four tokens, tr: "Eğitilmiş model, dört token"}
        setup: ids = [0, 52, 97, 104]
        call: transformer(ids, model)
        unchanged: [ids]
      - name: {en: A model with three blocks, tr: Üç bloklu bir model}
        hidden: true
        points: 2
        setup: |
          def w(*shape):
              return rng.normal(size=shape) / np.sqrt(shape[0])

          def norm():
              return dict(gain=rng.uniform(0.5, 1.5, size=6), bias=w(6))

          def layer():
              attention = {name: w(6, 6) for name in ("w_q", "w_k", "w_v", "w_o")}
              ff = dict(w1=w(6, 8), b1=w(8), w2=w(8, 6), b2=w(6))
              return dict(norm1=norm(), attention=attention, norm2=norm(), ff=ff)

          other = dict(embedding=rng.normal(size=(9, 6)), heads=2, norm=norm(), w_out=w(6, 9))
          other["layers"] = [layer(), layer(), layer()]
          ids = rng.integers(0, 9, size=5).tolist()
        call: "[transformer(ids, other), transformer(ids[:1], other)]"
        unchanged: [ids, other]
    mistakes:
      - id: missing-mask
        replace: ["causal_mask(len(ids))", "np.ones((len(ids), len(ids)), dtype=bool)"]
        say:
          en: Your rows can see later tokens. The model was trained under the causal mask, and needs it here too.
          tr: Senin kodunda satırlar sonraki token'ları görüyor. Model nedensel maskeyle eğitildi; maske burada da gerekli.
      - id: last-norm-missing
        replace: ['x = layer_norm(x, model["norm"])', pass]
        say:
          en: You project the last block's output as it is. It goes through the model's own layer norm first.
          tr: Son bloğun çıktısını olduğu gibi `w_out` ile çarpıyorsun. Önce modelin kendi layer norm'undan geçmeli.
      - id: last-norm-in-loop
        replace: ['x = layer_norm(', '    x = layer_norm(']
        say:
          en: You apply the last layer norm after every block. It comes once, after the loop.
          tr: Son layer norm'u her bloktan sonra uyguluyorsun. Döngü bittikten sonra, bir kez uygulanmalı.
      - id: blocks-not-chained
        replace: ["block(x, p", 'block(model_input(ids, model["embedding"]), p']
        say:
          en: Only your last block counts, and it reads the first rows. Give each block the result of the one before.
          tr: Yalnızca son bloğun etkisi kalıyor, o da baştaki satırları okuyor. Her bloğa bir öncekinin sonucunu ver.
      - id: only-last-row
        replace: ["return x @", "return x[-1] @"]
        say:
          en: This is the last row alone. Return all the rows; the generation loop will take the one it needs.
          tr: Bu yalnızca son satır. Bütün satırları döndür; üretim döngüsü gerekeni içinden alacak.
    hints:
      - en: Keep one array `x`, and let each step replace it.
        tr: Tek bir `x` dizisi tut; her adım onu yenisiyle değiştirsin.
      - en: '`model["layers"]` is a list, so a `for` loop runs through it. One mask serves all the blocks.'
        tr: '`model["layers"]` bir liste; üzerinde `for` ile dolaşabilirsin. Tek bir maske bütün bloklara yeter.'
      - en: The loop's body is `x = block(x, p, model["heads"], allowed)`. Two steps remain after the loop.
        tr: Döngünün içinde yalnızca `x = block(x, p, model["heads"], allowed)` var. Döngüden sonra iki adım kalıyor.
    explanation:
      en: >-
        That is a whole transformer. Nothing in it names a size, so the same few lines would run a
        model with a hundred blocks.
      tr: >-
        İşte eksiksiz bir transformer. İçinde tek bir eksen uzunluğu bile yazılı değil; aynı birkaç satır yüz bloklu
        bir modeli de çalıştırır.

  - text:
      en: |
        ## Round and round

        Now wrap the generation loop around it. Each round takes the last row of logits, makes
        probabilities with your `top_k_probs`, and spends one uniform number on your `pick`.

        Take `"\nThe cat drinks "` again, with temperature 1 and $k = 2$. Only `"m"`, id 20, and
        `"wat"`, id 92, survive. They get $0.698 / 0.887 = 0.787$ and $0.213$, and lie on the ruler in
        the order of their ids. So $u = 0.4$ sets off towards *milk*, and $u = 0.9$ towards *water*.

        The model has learnt that a full stop is followed by `"\n"`, so id 0 is our stop token. But a
        confused model might never choose it. The loop therefore also ends when it runs out of uniform
        numbers. We keep it simple and use no KV cache: a sentence has only about 15 tokens.
      tr: |
        ## Döne döne

        Şimdi modelin çevresine üretim döngüsünü kur. Her turda logit'lerin son satırı alınır,
        `top_k_probs` ile olasılıklara çevrilir ve `pick` için bir rastgele sayı harcanır.

        `"\nKedi "` prompt'unu ele alalım; sıcaklık 1, $k = 2$ olsun. Geriye yalnızca id'si 10 olan `"b"`
        (0.214) ile id'si 100 olan `"her "` (0.203) kalır. Yeni olasılıkları $0.214 / 0.417 \approx 0.51$ ve
        $0.49$ olur; cetvele de id sırasıyla dizilirler. Yani $u = 0.4$ gelirse cümle *bu sabah* ya da
        *bugün* yoluna, $u = 0.9$ gelirse *her sabah* ya da *her akşam* yoluna girer.

        Model noktadan sonra `"\n"` geldiğini öğrendi; bitiş token'ımız bu yüzden id 0. Ama kafası karışan
        bir model onu hiç seçmeyebilir. Bu nedenle döngü, rastgele sayılar tükenince de durur. İşi basit
        tutup KV cache kullanmıyoruz; bir cümlede zaten 15 kadar token var.

  - id: generate-ids
    type: code
    uses: [transformer, top_k_probs, pick]
    provides: [generate]
    data: *model
    limits: {seconds: 20}
    prompt:
      en: |
        Write `generate(ids, model, draws, temperature, k)` with your `transformer(ids, model)`,
        `top_k_probs(logits, temperature, k)` and `pick(probs, u)`.

        `ids` is the prompt, a list. `draws` is a numpy vector of uniform numbers: use them in order, one
        for each round. Stop when id 0 is picked, **without** appending it, or when `draws` is used up.

        Return a new list: the prompt's ids followed by the new ones. Leave `ids` unchanged.
      tr: |
        Kendi `transformer(ids, model)`, `top_k_probs(logits, temperature, k)` ve `pick(probs, u)`
        fonksiyonlarınla `generate(ids, model, draws, temperature, k)` fonksiyonunu yaz.

        `ids`, prompt'un id listesi. `draws` ise 0 ile 1 arasındaki rastgele sayılardan oluşan bir numpy
        vektörü; bunları sırayla, her turda birini kullan. Id 0 seçilince onu listeye **eklemeden** dur;
        `draws` tükenince de dur.

        Yeni bir liste döndür: önce prompt'un id'leri, ardından yeniler. `ids`'i değiştirme.
    starter:
      en: |
        import numpy as np

        def generate(ids, model, draws, temperature, k):
            # One round for each number in draws,
            # unless id 0 comes first.
            ...
      tr: |
        import numpy as np

        def generate(ids, model, draws, temperature, k):
            # Daha önce id 0 gelmezse,
            # draws içindeki her sayı için bir tur.
            ...
    solution: |
      import numpy as np

      def generate(ids, model, draws, temperature, k):
          written = list(ids)
          for u in draws:
              logits = transformer(written, model)[-1]
              token = pick(top_k_probs(logits, temperature, k), u)
              if token == 0:
                  break
              written.append(token)
          return written
    tests:
      - name: {en: The draws run out, tr: Rastgele sayılar tükeniyor}
        setup: ids, draws = [0, 52, 97], np.array([0.9, 0.1, 0.6])
        call: generate(ids, model, draws, 1.0, 3)
        unchanged: [ids]
      - name: {en: The sentence ends, tr: Cümle bitiyor}
        setup: ids, draws = [0, 5, 141], rng.uniform(0.05, 0.95, size=18).round(2)
        call: generate(ids, model, draws, 0.7, 5)
      - name: {en: Other prompts and settings, tr: Başka prompt'lar ve ayarlar}
        hidden: true
        points: 2
        setup: |
          cases = [([0], rng.random(6), 2.5, 8), ([0, 52, 127], rng.random(7), 0.4, 3)]
          # The first draw picks id 0, and the second would pick another token.
          ended = [0, 52, 97, 113, 9, 30, 44, 29, 58, 16, 63, 97, 64, 16, 22, 20, 90]
          cases.append((ended, np.array([0.5, 0.999]), 2.0, 5))
        call: "[generate(ids, model, draws, temperature, k) for ids, draws, temperature, k in cases]"
      - name: {en: "No draws, and a prompt with id 0 inside", tr: Rastgele sayı yokken ve içinde 0 id'si olan bir prompt'la}
        hidden: true
        setup: ids, draws = [0, 52, 97, 0, 5], rng.random(3)
        call: '[generate(ids, model, draws[:n], 0.8, 1) for n in (0, 3)]'
        unchanged: [ids, draws]
    mistakes:
      - id: first-row-of-logits
        replace: ["model)[-1]", "model)[0]"]
        say:
          en: You read the first row of logits, which has seen only the first token. You need the last row.
          tr: Logit'lerin ilk satırını okuyorsun; o satır yalnızca ilk token'ı gördü. Sana son satır gerek.
      - id: picks-not-fed-back
        replace: ["transformer(written", "transformer(ids"]
        say:
          en: The model only ever sees the prompt. Run it again in each round, on all that is written so far.
          tr: Model hep yalnızca prompt'u görüyor. Onu her turda, o ana kadar yazılanların tamamıyla yeniden çalıştır.
      - id: never-stops
        replace: ["token == 0", "False"]
        say:
          en: You write on past the end of the sentence. Leave the loop when id 0 is picked.
          tr: Cümle bittiği hâlde yazmayı sürdürüyorsun. Id 0 seçilince döngüden çık.
      - id: stop-token-skipped
        replace: [break, continue]
        say:
          en: You skip id 0 and go on to the next draw, which may pick another token. Leave the loop as soon as id 0 is picked.
          tr: Id 0'ı atlayıp sıradaki sayıya geçiyorsun; o sayı başka bir token seçebilir. Id 0 seçilir seçilmez döngüden çık.
      - id: stop-token-kept
        replace: [break, "return written + [0]"]
        say:
          en: You stop in the right place, but keep the stop token. Check for id 0 before you append.
          tr: Doğru yerde duruyorsun, ama bitiş token'ını da ekliyorsun. Id 0 denetimini eklemeden önce yap.
      - id: prompt-left-out
        replace: ["return written", "return written[len(ids):]"]
        say:
          en: These are only the new ids. Return the prompt's ids in front of them.
          tr: Bunlar yalnızca yeni id'ler. Önlerinde prompt'un id'leri de olmalı.
    hints:
      - en: Start from a copy, `list(ids)`, and go round with `for u in draws`.
        tr: "`list(ids)` ile bir kopya al; sonra `for u in draws` ile bir döngü kur."
      - en: In each round, run `transformer` on the growing list. `[-1]` takes the last row of its result.
        tr: Her turda `transformer`'ı uzayan listeyle çalıştır. Sonucun son satırını `[-1]` verir.
      - en: Get `token = pick(top_k_probs(logits, temperature, k), u)`. If it is 0, `break`; otherwise append it.
        tr: "`token = pick(top_k_probs(logits, temperature, k), u)` yaz. 0 çıktıysa `break`, çıkmadıysa listeye ekle."
    explanation:
      en: >-
        The list is the only memory that the model has. Each pick becomes part of the next input, so one
        different draw can change all the rest of the sentence.
      tr: >-
        Modelin tek belleği bu listedir. Her seçim sonraki girdinin parçası olur; bu yüzden tek bir farklı
        sayı, cümlenin geri kalanını baştan sona değiştirebilir.

  - text:
      en: |
        ## Learnt, or learnt by heart?

        With 27,136 weights for 234 sentences, the model could simply have stored them. So we measured.
        We let it write 1,000 sentences from `"\n"` alone, with no top-k, at each of three temperatures:

        | Temperature | Copy of a training sentence | New, from known words | With a broken word |
        |---|---|---|---|
        | 0.5 | 129 | 836 | 35 |
        | 1 | 69 | 784 | 147 |
        | 1.5 | 20 | 338 | 642 |

        Most are new, but only modestly. At 0.5, 97% of the pairs of neighbouring words are pairs
        from the training text. The model knows 113 words and a few sentence patterns, and fits
        remembered phrases together. Nor does *new* mean *good*: it also wrote *The bird sleeps under
        the tree under the tree every evening*.

        A second test is the loss on sentences that were **held out**, that is, kept out of training. We
        kept back 26. The loss is 0.58 on the training sentences, and 0.85 on these. Giving all 160
        tokens the same chance would cost $\ln 160 = 5.08$.
      tr: |
        ## Öğrendi mi, ezberledi mi?

        234 cümleye karşılık 27 136 ağırlık var; model cümleleri düpedüz ezberlemiş olabilir. Biz de
        ölçtük. Yalnızca `"\n"` ile başlatıp, top-k uygulamadan, üç ayrı sıcaklıkta biner cümle yazdırdık:

        | Sıcaklık | Bir eğitim cümlesinin kopyası | Bilinen sözcüklerle yeni cümle | Bozuk sözcük içeren |
        |---|---|---|---|
        | 0.5 | 129 | 836 | 35 |
        | 1 | 69 | 784 | 147 |
        | 1.5 | 20 | 338 | 642 |

        Çoğu yeni, ama pek de özgün sayılmaz. Sıcaklık 0.5 iken yan yana gelen sözcük çiftlerinin %97'si
        eğitim metninde de yan yana geçiyor. Model 113 sözcük ile birkaç cümle kalıbı biliyor ve aklında
        kalan söz öbeklerini birbirine ekliyor. Üstelik *yeni* olması *düzgün* olduğunu göstermez:
        *Yaşlı bahçede öğretmen şarkı söylüyor* cümlesini de o yazdı.

        İkinci sınama, eğitimde hiç gösterilmeyen, **ayrılmış** (held-out) cümlelerdeki kayıptır. Bunun için
        26 cümle ayırdık. Kayıp, eğitim cümlelerinde 0.58, ayrılanlarda 0.85. 160 token'ın hepsine eşit şans
        veren bir modelin kaybı $\ln 160 = 5.08$ olurdu.

  - id: held-out-verdict
    type: choice
    prompt:
      en: >-
        Another training run, on the same sentences, reached a loss of 0.41 on the training sentences and
        1.22 on the held-out ones. How does it compare with our model?
      tr: >-
        Aynı cümlelerle yapılan başka bir eğitimde kayıp, eğitim cümlelerinde 0.41, ayrılmış cümlelerde 1.22
        çıktı. O modeli bizimkiyle karşılaştırırsan ne dersin?
    options:
      - id: memorised
        text: {en: It relies more on memorised sentences, tr: Ezbere daha çok yaslanıyor}
        correct: true
      - id: better
        text: {en: It has learnt the two languages better, tr: İki dili daha iyi öğrenmiş}
        feedback:
          en: Then it would also do better on sentences that it has not seen. Compare 1.22 with 0.85.
          tr: Öyle olsaydı görmediği cümlelerde de daha başarılı olurdu. 1.22 ile 0.85'i karşılaştır.
      - id: undertrained
        text: {en: It has not been trained for long enough, tr: Yeterince uzun eğitilmemiş}
        feedback:
          en: Too little training leaves both losses high. This model fits its training text better than ours.
          tr: Eğitim yetersiz kalsaydı iki kayıp da yüksek olurdu. Oysa bu model eğitim metnine bizimkinden iyi uyuyor.
      - id: temperature
        text: {en: It was sampled at a higher temperature, tr: Daha yüksek bir sıcaklıkla örneklenmiş}
        feedback:
          en: The loss is measured on given sentences. Nothing is sampled, so no sampling setting enters it.
          tr: Kayıp, hazır cümleler üzerinde ölçülür. Örnekleme yapılmadığı için örnekleme ayarları onu etkilemez.
    hints:
      - en: Lower is better. On which sentences does it beat our model, and on which does it lose?
        tr: Kayıp ne kadar düşükse o kadar iyi. Bizim modeli hangi cümlelerde geçiyor, hangilerinde geride kalıyor?
    explanation:
      en: >-
        Doing better on what it has seen and worse on what it has not is called **overfitting**. That run
        really happened: at temperature 0.5, 912 of its 1,000 sentences were copies.
      tr: >-
        Gördüğü örneklerde iyileşirken görmediklerinde kötüleşmeye **aşırı öğrenme** (overfitting) denir. O
        eğitimi gerçekten yaptık: sıcaklık 0.5 iken yazdığı bin cümlenin 912'si kopyaydı.

  - text:
      en: |
        ## Let it write

        Only the two ends are missing: text into ids, and ids back into text. The starter has two English
        prompts and two Turkish ones, *Kedi* ("cat") and *Dedem* ("my grandfather").

        It also draws the uniform numbers. `default_rng(0)` makes a generator with the **seed** 0, and
        the same seed always gives the same numbers. `.random((4, 30))` asks it for 4 rows of 30, so
        each prompt has a row of its own, `draws[i]`.
      tr: |
        ## Bırak yazsın

        Geriye yalnızca iki uç kaldı: metni id'lere, id'leri de yeniden metne çevirmek. Başlangıç kodunda
        iki Türkçe, iki de İngilizce prompt var: *The cat* ("kedi") ve *My sister* ("kız kardeşim").

        Rastgele sayılar da orada çekiliyor. `default_rng(0)`, **tohumu** (seed) 0 olan bir üreteç kurar;
        aynı tohumdan hep aynı sayılar çıkar. `.random((4, 30))` ondan 30'ar sayılık 4 satır ister. Böylece
        her prompt'un kendi satırı olur: `draws[i]`.

  - id: write-text
    type: code
    uses: [encode, decode, generate]
    data: *model
    limits: {seconds: 20}
    compare: {extra: refuse}
    prompt:
      en: |
        Print one finished sentence for each prompt, in order, each on its own line and with its prompt at
        its start. Print nothing else. The trained `model` is ready to use. For prompt number `i`:

        1. Encode `"\n"` and the prompt, as one text, with your `encode(text, merges, vocab)`. The
           tokenizer is in `model["merges"]` and `model["vocab"]`.
        2. Continue it with your `generate(ids, model, draws, temperature, k)`, giving it row `i` of `draws`.
        3. Turn the ids into text with your `decode(ids, vocab)`, and print it without the opening `"\n"`.

        Your program is also run with other `prompts`, `draws`, `temperature` and `k`, so keep these names.
      tr: |
        Her prompt için, sırayla, tamamlanmış bir cümle yazdır. Her cümle ayrı bir satırda olsun ve kendi
        prompt'uyla başlasın. Başka bir şey yazdırma. Eğitilmiş `model` kullanıma hazır. `i` numaralı prompt için:

        1. `"\n"` ile prompt'u tek bir metin olarak `encode(text, merges, vocab)` fonksiyonuna ver. Tokenizer
           `model["merges"]` ve `model["vocab"]` içinde.
        2. Devamını `generate(ids, model, draws, temperature, k)` ile getir; ona `draws`'un `i` numaralı
           satırını ver.
        3. Id'leri `decode(ids, vocab)` ile metne çevir ve baştaki `"\n"` olmadan yazdır.

        Programın başka `prompts`, `draws`, `temperature` ve `k` değerleriyle de çalıştırılacak; bu adları
        değiştirme.
    starter:
      en: |
        import numpy as np

        prompts = ["The cat", "My sister", "Kedi", "Dedem"]
        draws = np.random.default_rng(0).random((len(prompts), 30))
        temperature = 0.7
        k = 5

        # For each prompt: encode, generate, decode, print.
      tr: |
        import numpy as np

        prompts = ["The cat", "My sister", "Kedi", "Dedem"]
        draws = np.random.default_rng(0).random((len(prompts), 30))
        temperature = 0.7
        k = 5

        # Her prompt için: id'lere çevir,
        # devamını üret, metne çevir, yazdır.
    solution: |
      import numpy as np

      prompts = ["The cat", "My sister", "Kedi", "Dedem"]
      draws = np.random.default_rng(0).random((len(prompts), 30))
      temperature = 0.7
      k = 5

      for i, prompt in enumerate(prompts):
          ids = encode("\n" + prompt, model["merges"], model["vocab"])
          written = generate(ids, model, draws[i], temperature, k)
          print(decode(written[1:], model["vocab"]))
    expected: |
      The cat sings in the park.
      My sister watches the rain in the park.
      Kedi bugün balkonda çay içiyor.
      Dedem evde dedemi bekliyor.
    vary:
      prompts: >-
        [str(rng.choice(["The old dog", "The teacher", "My friend"])),
        str(rng.choice(["Annem", "Küçük köpek", "Kardeşim"]))]
      draws: rng.random((2, 24))
      temperature: round(rng.uniform(0.9, 1.2), 1)
      k: int(rng.integers(3, 5))
    playground:
      inputs:
        prompt:
          label: {en: Prompt, tr: Prompt}
          text: {en: The cat, tr: Kedi}
        temperature:
          label: {en: Temperature, tr: Sıcaklık}
          number: 0.7
          min: 0.1
          max: 2
        seed:
          label: {en: Random seed, tr: Rastgele sayı tohumu}
          number: 0
          max: 20
          step: 1
      axes: [{en: Block, tr: Blok}, {en: Head, tr: Head}]
      program: |
        import numpy as np

        vocab, heads = model["vocab"], model["heads"]
        # The tokenizer knows only the letters of its training text, and few capitals among them.
        small = prompt.translate({ord("İ"): "i", ord("I"): "ı" if language == "tr" else "i"}).lower()
        letters = [next((c for c in pair if c in vocab), "") for pair in zip(prompt[:40], small)]
        ids = encode("\n" + "".join(letters), model["merges"], vocab)
        draws = np.random.default_rng(int(seed)).random(max(46 - len(ids), 0))
        written = list(generate(ids, model, draws, temperature, 10))
        print(decode(written[1:], vocab))
        if unknown := sorted({each for each, known in zip(prompt, letters) if each != known}):
            note = {
                "en": "The model has never seen these, so they were lower-cased or left out:",
                "tr": "Model bunları hiç görmedi; bu yüzden küçük harfe çevrildiler ya da atlandılar:",
            }
            print("\n" + note.get(language, note["en"]), *unknown)
        if len(prompt) > 40:
            note = {
                "en": "Only the first 40 characters of the prompt were used.",
                "tr": "Prompt'un yalnızca ilk 40 karakteri kullanıldı.",
            }
            print("\n" + note.get(language, note["en"]))

        labels = [vocab[i] for i in written]
        x, allowed, maps = model_input(written, model["embedding"]), causal_mask(len(written)), []
        for p in model["layers"]:
            a = layer_norm(x, p["norm1"])
            q, k = (split_heads(a @ p["attention"][name], heads) for name in ("w_q", "w_k"))
            # With the identity for its values, attention returns its weights.
            maps.append(masked_attention(q, k, np.stack([np.eye(len(x))] * heads), allowed))
            x = block(x, p, heads, allowed)
        maps = np.array(maps)
    mistakes:
      - id: no-opening-break
        replace:
          - |-
            "\n" + prompt, model["merges"], model["vocab"])
                written = generate(ids,
          - |-
            prompt, model["merges"], model["vocab"])
                written = [0] + generate(ids,
        say:
          en: Your prompts do not begin with `"\n"`, so every token stands one place earlier than in training.
          tr: Prompt'ları `"\n"` ile başlatmıyorsun; bu yüzden her token eğitimdekinden bir konum önde duruyor.
      - id: one-row-of-draws
        replace: ["draws[i]", "draws[0]"]
        say:
          en: Every prompt gets the first row of `draws`. Give each its own row.
          tr: Bütün prompt'lara `draws`'un ilk satırını veriyorsun. Her birine kendi satırını ver.
      - id: continuation-only
        replace: ["written[1:]", "written[len(ids):]"]
        say:
          en: You print only what the model added. Each sentence should begin with its prompt.
          tr: Yalnızca modelin eklediklerini yazdırıyorsun. Her cümle kendi prompt'uyla başlamalı.
      - id: prompt-printed-twice
        replace: ["print(decode", "print(prompt, decode"]
        say:
          en: Each prompt comes out twice. What `generate` returns already begins with it.
          tr: Her prompt iki kez yazılıyor. `generate`'in döndürdüğü liste zaten onunla başlıyor.
      - id: ids-not-decoded
        replace: ['decode(written[1:], model["vocab"])', written]
        say:
          en: These are the ids. One more of your functions turns them into text.
          tr: Bunlar id'ler. Metne dönüşmeleri için bir fonksiyonunu daha çağırmalısın.
    hints:
      - en: "`for i in range(len(prompts))` lets you take `prompts[i]` and `draws[i]` together."
        tr: "`for i in range(len(prompts))` ile `prompts[i]` ve `draws[i]` değerlerini birlikte alabilirsin."
      - en: Begin each round with `ids = encode("\n" + prompts[i], model["merges"], model["vocab"])`.
        tr: Her tura `ids = encode("\n" + prompts[i], model["merges"], model["vocab"])` ile başla.
      - en: The first id that `generate` returns is the line break. `[1:]` drops it before you decode.
        tr: "`generate`'in döndürdüğü ilk id, satır sonu karakteridir. `decode`'dan önce `[1:]` ile onu at."
    explanation:
      en: >-
        None of the four sentences is in the training text, and each keeps to its language. The Turkish
        ones say "The cat is drinking tea on the balcony today" and "My grandfather is waiting for my
        grandfather at home". The grammar is faultless, but likely is not the same as true.
      tr: >-
        Dört cümlenin hiçbiri eğitim metninde yok; hiçbirinde diller de karışmamış. Kedi balkonda çay içiyor,
        dede evde kendini bekliyor; dil bilgisi kusursuz. Ama olası olan, doğru olmayabilir.

  - text:
      en: |
        ## Take it home

        Once your last program is accepted, you can download it as **one Python file**, with all your own
        functions and the model inside. It needs only Python and numpy. Run it, then change things:

        - Change the seed, or use the prompt `""` and let the model choose the language.
        - Set `k = 1` for greedy choice. Does the seed still matter?
        - Set `k = 160` and `temperature = 2`, and watch the words fall apart.
        - Try *The bird writes*, which it has never seen, and then *The capital of*, which is far from
          all that it knows. It has only 40 characters, so a *B* or a digit cannot be encoded.
        - Break it on purpose: leave out the positions, or run only the first block.

        A large model has the same outline, with more tokens, wider rows, more blocks and vastly more
        text. A chatbot is then trained further, to answer and not just to continue.

        ## Check yourself

        From memory, can you:

        - follow a prompt all the way to the next token, with the shape at each step?
        - say which parts of the model are learned, and which are fixed?
        - explain why the causal mask stays on during generation?
        - name two ways to tell learning from memorising?

        ## Further reading

        [Building GPT-2 from Scratch](https://blogs.gruheshkurra.com/blog/build-gpt2-from-scratch/) builds
        and trains a model of this kind with 12 blocks, in PyTorch. Gilles Louppe's lecture notes on
        [GPT and large language models](https://www.github.com/glouppe/info8010-deep-learning/blob/master/lecture8.md)
        tell what happens as such models grow.
      tr: |
        ## Yanında götür

        Son programın kabul edilince onu, içinde bütün fonksiyonların ve model olan **tek bir Python dosyası**
        olarak indirebilirsin. Çalışması için Python ile numpy yeter. Önce çalıştır, sonra kurcala:

        - Tohumu değiştir ya da prompt olarak `""` ver; dili model seçsin.
        - Açgözlü seçim için `k = 1` yap. Tohumun hâlâ bir etkisi var mı?
        - `k = 160` ve `temperature = 2` yap; sözcüklerin nasıl dağıldığını izle.
        - Önce hiç görmediği *Kedi kitap* sözlerini, sonra bildiği her şeye uzak olan *Türkiye* sözcüğünü
          dene. Yalnızca 40 karakter tanıyor; *B* harfi ya da bir rakam id'ye çevrilemez.
        - Bile bile boz: konumları ekleme ya da yalnızca ilk bloğu çalıştır.

        Büyük modellerin iskeleti de aynıdır; yalnızca token'ları daha çok, satırları daha geniş, blokları
        daha fazladır ve kat kat fazla metinle eğitilirler. Sohbet botları bunun üstüne, metni sürdürmekle
        kalmayıp yanıt versinler diye ayrıca eğitilir.

        ## Kendini yokla

        Geri dönüp bakmadan yanıtlayabilir misin?

        - Bir prompt, sıradaki token seçilene kadar hangi adımlardan geçer? Her adımda dizinin şekli nedir?
        - Modelin hangi parçaları öğrenilir, hangileri sabittir?
        - Metin üretirken nedensel maske neden yerinde kalır?
        - Öğrenmeyi ezberden ayırmanın iki yolu nedir?

        ## Meraklısına

        [Building GPT-2 from Scratch](https://blogs.gruheshkurra.com/blog/build-gpt2-from-scratch/), aynı türden
        12 bloklu bir modeli PyTorch ile kurup eğitiyor. Gilles Louppe'un
        [GPT ve büyük dil modelleri](https://www.github.com/glouppe/info8010-deep-learning/blob/master/lecture8.md)
        üzerine ders notları da bu modeller büyüdükçe neler olduğunu anlatıyor. İkisi de İngilizce.
