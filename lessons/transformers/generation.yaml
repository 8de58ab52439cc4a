format: 1
id: generation
language: en
title: {en: Generating text, tr: Metin üretmek}
summary:
  en: Turn probabilities into text with greedy choice, sampling, top-k and top-p, and save work with a KV cache.
  tr: Açgözlü seçim, örnekleme, top-k ve top-p ile olasılıkları metne çevir; KV cache ile aynı hesabı yinelemekten kurtul.
steps:
  - text:
      en: |
        Ask a chatbot the same thing twice, and you may get two answers. Yet its weights have not
        changed, and nothing that you have built so far rolls dice. **Where does the difference come
        from?**

        ## One token at a time

        A model does not write. It reads $n$ tokens and returns $n$ rows of logits, each a guess at
        the token after that position. Training used every row. Now we already know what follows
        each token but the newest, so only one row is news. Say that after *The cat* it reads:

        | Id | Token | Logit | Probability |
        |---|---|---|---|
        | 0 | sleeps | 2.8 | 0.551 |
        | 1 | plays | 1.9 | 0.224 |
        | 2 | waits | 1.5 | 0.150 |
        | 3 | sings | 0.8 | 0.075 |

        The writing is done by a small loop around the model, which chooses a token and makes it
        part of the next input. The text that the loop starts from is the **prompt**. It ends when it
        chooses a special **stop token**, or reaches a limit on the length.
      tr: |
        Bir sohbet botuna aynı soruyu iki kez sorarsan iki ayrı yanıt alabilirsin. Oysa ağırlıkları
        değişmedi; şimdiye kadar kurduğun parçaların hiçbiri de zar atmıyor. **Öyleyse bu fark nereden
        geliyor?**

        ## Her turda bir token

        Model aslında yazı yazmaz. $n$ token okur ve $n$ satır logit döndürür; her satır, o konumdan
        sonra gelecek token için bir tahmindir. Eğitimde bütün satırları kullanmıştık. Şimdi ise en
        yenisi dışında her token'ın ardından ne geldiğini zaten biliyoruz; bize yeni bir şey söyleyen
        tek bir satır var. *Kedi* sözcüğünden sonra bu satır şöyle olsun:

        | Id | Token | Logit | Olasılık |
        |---|---|---|---|
        | 0 | bahçede | 2.8 | 0.551 |
        | 1 | evde | 1.9 | 0.224 |
        | 2 | parkta | 1.5 | 0.150 |
        | 3 | çatıda | 0.8 | 0.075 |

        Yazma işini, modeli çağıran küçük bir döngü yapar: bir token seçer ve onu sonraki girdiye
        katar. Döngünün yola çıktığı metne **prompt** denir. Özel bir **bitiş token'ı** seçilince ya da
        uzunluk sınırına varılınca döngü durur.

  - id: generation-round
    type: order
    prompt:
      en: Put one round of the loop in order. Two of the lines do not belong.
      tr: Döngünün bir turunu sırala. Satırlardan ikisinin burada yeri yok.
    lines:
      - {id: run, text: {en: Run the model on all the ids so far, tr: Modeli eldeki bütün id'lerle çalıştır}}
      - {id: last, text: {en: Take the last row of logits, tr: Logit'lerin son satırını al}}
      - {id: softmax, text: {en: Turn that row into probabilities, tr: O satırı olasılıklara çevir}}
      - {id: choose, text: {en: Choose an id by the probabilities, tr: Olasılıklara göre bir id seç}}
      - {id: append, text: {en: Append it to the ids, tr: Seçtiğini id'lerin sonuna ekle}}
    distractors:
      - {id: first, text: {en: Take the first row of logits, tr: Logit'lerin ilk satırını al}}
      - {id: update, text: {en: Update the weights with a gradient, tr: Ağırlıkları gradyanla güncelle}}
    hints:
      - en: Under the causal mask, which row has seen the whole text? And is anything being learnt here?
        tr: Nedensel maske varken metnin tamamını hangi satır görür? Peki burada bir şey öğreniliyor mu?
    explanation:
      en: >-
        Only the last row has seen every token. The weights stay as training left them: all that
        changes from one round to the next is the list of ids.
      tr: >-
        Bütün token'ları yalnızca son satır görmüştür. Ağırlıklar eğitimden çıktıkları gibi kalır;
        turdan tura değişen tek şey id listesidir.

  - text:
      en: |
        ## Always the favourite

        The simplest rule is **greedy** choice: take the likeliest token. `np.argmax(logits)` gives
        the position of the largest entry, here 0, for *sleeps*. The same prompt then always gives
        the same text. That suits arithmetic or a translation, but a long greedy text often goes round in
        circles, repeating a phrase.

        Does greedy choice at least find the likeliest *text*? The probability of a text is the
        product of the probabilities of its tokens, each given those before it. If *sleeps* has
        0.551, and after it *outside* has 0.564, then *sleeps outside* has
        $0.551 \cdot 0.564 \approx 0.311$.
      tr: |
        ## Hep en güçlü aday

        En basit kural **açgözlü** (greedy) seçimdir: en olası token'ı al. `np.argmax(logits)`, en
        büyük elemanın yerini verir; burada 0, yani *bahçede*. Böylece aynı prompt'tan hep aynı metin
        çıkar. Bir toplama işleminde ya da çeviride bu iyidir; ama uzun bir metinde açgözlü seçim çoğu
        zaman aynı sözleri döne döne yineler.

        Peki açgözlü seçim hiç değilse en olası *metni* bulur mu? Bir metnin olasılığı, token'larının
        olasılıklarının çarpımıdır; her biri kendinden öncekilere göre hesaplanır. *bahçede* 0.551,
        onun ardından *uyuyor* 0.564 olasılıklıysa *bahçede uyuyor* sözünün olasılığı
        $0.551 \cdot 0.564 \approx 0.311$ olur.

  - id: greedy-against-best
    type: blank
    prompt:
      en: |
        A model writes two tokens. Work out the probabilities of whole texts.

        | First token | Then |
        |---|---|
        | *a*: 0.6 | *cat*: 0.4, *dog*: 0.3, *bird*: 0.3 |
        | *an*: 0.4 | *owl*: 0.9, *ant*: 0.1 |
      tr: |
        Bir model iki token yazıyor. Metinlerin olasılıklarını hesapla.

        | İlk token | Ardından |
        |---|---|
        | *bir*: 0.6 | *kedi*: 0.4, *köpek*: 0.3, *kuş*: 0.3 |
        | *hoş*: 0.4 | *geldin*: 0.9, *bulduk*: 0.1 |
    text:
      en: The greedy text has probability ____. The likeliest of the five texts has probability ____.
      tr: Açgözlü seçimin yazdığı metnin olasılığı ____, beş metinden en olası olanınki ise ____ olur.
    answers: [{number: 0.24}, {number: 0.36}]
    hints:
      - en: Greedy choice settles the first token without looking at the second column.
        tr: Açgözlü seçim ilk token'a, ikinci sütuna hiç bakmadan karar verir.
    explanation:
      en: >-
        Greedy choice writes *a cat*, with $0.6 \cdot 0.4 = 0.24$, and misses *an owl*, with
        $0.4 \cdot 0.9 = 0.36$. The best next step need not lie on the best path.
      tr: >-
        Açgözlü seçim *bir kedi* yazar: $0.6 \cdot 0.4 = 0.24$. Oysa *hoş geldin* daha olasıdır:
        $0.4 \cdot 0.9 = 0.36$. En iyi adım her zaman en iyi yolun üstünde olmaz.

  - text:
      en: |
        ## Rolling the dice

        **Sampling** gives every token its chance: *sleeps* about 55 times in 100, *sings* about 7.
        This is where the chatbot's two answers part ways.

        Lay the probabilities end to end along a ruler from 0 to 1. Each token's stretch ends at the
        **running total** so far, which `np.cumsum` computes:

        ```python
        >>> totals = np.cumsum([0.551, 0.224, 0.150, 0.075])
        >>> print(totals)
        [0.551 0.775 0.925 1.   ]
        ```

        Now draw a **uniform** number $u$, one that is equally likely to fall anywhere from 0 up to 1,
        and see whose stretch it lands on. $u = 0.6$ is past 0.551 but short of 0.775, so it picks
        id 1, *plays*. A longer stretch is hit more often, which is just what we want.

        ```python
        >>> print(totals > 0.6)
        [False  True  True  True]
        ```

        `np.argmax` counts `True` as 1 and `False` as 0, and among equals it gives the first.
        `np.random.default_rng().random()` draws a $u$; in the exercises we hand it to you, so that
        a result can be checked.
      tr: |
        ## Zar atmak

        **Örnekleme** (sampling) her token'a şans tanır: 100 denemenin yaklaşık 55'inde *bahçede*,
        7'sinde *çatıda* çıkar. Sohbet botunun iki yanıtı işte burada birbirinden ayrılır.

        Olasılıkları 0'dan 1'e uzanan bir cetvele uç uca diz. Her token'ın dilimi, oraya kadarki
        **birikimli toplamda** biter. Bu toplamları `np.cumsum` hesaplar:

        ```python
        >>> totals = np.cumsum([0.551, 0.224, 0.150, 0.075])
        >>> print(totals)
        [0.551 0.775 0.925 1.   ]
        ```

        Şimdi **düzgün dağılımlı**, yani 0 ile 1 arasında her yere aynı şansla düşen bir $u$ sayısı
        çek ve kimin dilimine düştüğüne bak. $u = 0.6$, 0.551'i geçer ama 0.775'e varmaz; demek ki
        id 1, yani *evde* seçilir. Uzun dilime daha sık düşülür; istediğimiz de tam olarak bu.

        ```python
        >>> print(totals > 0.6)
        [False  True  True  True]
        ```

        `np.argmax`, `True` değerini 1, `False` değerini 0 sayar; eşitlik varsa ilkinin yerini verir.
        $u$ sayısı `np.random.default_rng().random()` ile çekilir. Sonuç denetlenebilsin diye
        alıştırmalarda onu sana biz vereceğiz.

  - id: pick-token
    type: code
    provides: [pick]
    prompt:
      en: |
        Write `pick(probs, u)`. `probs` is a numpy vector that adds up to 1, and may hold zeros. `u` is
        a number with $0 \le u < 1$.

        Lay the probabilities along the ruler in the order given, and return the id, a single whole
        number, on whose stretch `u` lands. A stretch includes its start but not its end, so a token
        of probability 0 is never picked. Draw no random numbers, and leave `probs` unchanged.
      tr: |
        `pick(probs, u)` fonksiyonunu yaz. `probs`, toplamı 1 olan bir numpy vektörü; içinde sıfırlar
        da olabilir. `u` ise $0 \le u < 1$ koşulunu sağlayan bir sayı.

        Olasılıkları cetvele verildikleri sırayla diz ve `u` kimin dilimine düşüyorsa onun id'sini, tek
        bir tam sayı olarak döndür. Dilimin başı dilime dâhildir, sonu değildir; yani olasılığı 0 olan
        token hiç seçilmez. Kendin rastgele sayı çekme, `probs`'u da değiştirme.
    starter:
      en: |
        import numpy as np

        def pick(probs, u):
            # Return the id on whose stretch of the ruler u lands.
            ...
      tr: |
        import numpy as np

        def pick(probs, u):
            # u, cetvelde kimin dilimine düşüyorsa onun id'sini döndür.
            ...
    solution: |
      import numpy as np

      def pick(probs, u):
          totals = np.cumsum(probs)
          return int(np.argmax(totals > u))
    tests:
      - name: {en: Four draws on one ruler, tr: Aynı cetvelde dört çekiliş}
        setup: probs = np.array([0.2, 0.1, 0.4, 0.3])
        call: "[pick(probs, u) for u in (0.05, 0.25, 0.6, 0.95)]"
        unchanged: [probs]
      - name: {en: Tokens of probability 0, tr: Olasılığı 0 olan token'lar}
        setup: probs = np.array([0.0, 0.25, 0.0, 0.75, 0.0])
        call: "[pick(probs, u) for u in (0.0, 0.2, 0.3, 0.99)]"
      - name: {en: A larger vocabulary, tr: Daha geniş bir söz dağarcığı}
        hidden: true
        points: 2
        setup: |
          probs = rng.uniform(0.2, 1, size=rng.integers(12, 20))
          probs[rng.permutation(len(probs))[:4]] = 0
          probs /= probs.sum()
          inside = np.cumsum(probs) - probs * rng.uniform(0.1, 0.9, size=len(probs))
          draws = rng.permutation(inside[probs > 0]).tolist()
        call: "[pick(probs, u) for u in draws]"
      - name: {en: Exactly where a stretch starts, tr: Tam bir dilimin başladığı yerde}
        setup: probs = np.array([0.25, 0.0, 0.25, 0.5])
        call: '[pick(probs, u) for u in (0.0, 0.25, 0.5)]'
        unchanged: [probs]
      - name: {en: A token that is certain, tr: Kesin olan bir token}
        hidden: true
        setup: probs, u = np.array([0, 0, 1, 0]), rng.random()
        call: '[pick(probs, u), pick(probs[2:3], u)]'
        unchanged: [probs]
    mistakes:
      - id: no-running-total
        replace: ["np.cumsum(probs)", probs]
        say:
          en: You compare `u` with each probability alone. A stretch ends at the running total.
          tr: "`u`'yu olasılıklarla tek tek karşılaştırıyorsun. Oysa her dilim birikimli toplamda biter."
      - id: always-greedy
        replace: ["totals > u", probs]
        say:
          en: You always return the likeliest token. That is greedy choice; here `u` decides.
          tr: Hep en olası token'ı döndürüyorsun. Bu açgözlü seçim olur; burada kararı `u` vermeli.
      - id: end-included
        replace: ["totals > u", "totals >= u"]
        say:
          en: With `u` = 0 you pick a token of probability 0. A stretch does not include its end.
          tr: "`u` = 0 iken olasılığı 0 olan bir token seçiyorsun. Dilimin sonu dilime dâhil değildir."
      - id: nearest-total
        replace: ["np.argmax(totals > u)", "np.argmin(np.abs(totals - u))"]
        say:
          en: You take the total nearest to `u`, but `u` may already be past it. Take the first beyond `u`.
          tr: "`u`'ya en yakın toplamı alıyorsun, ama `u` onu geçmiş olabilir. `u`'yu aşan ilk toplamı al."
    hints:
      - en: Start by finding where each stretch ends.
        tr: Önce her dilimin nerede bittiğini bul.
      - en: You want the first running total that is greater than `u`. A loop will do, or a comparison.
        tr: Aradığın, `u`'dan büyük olan ilk birikimli toplam. Döngü de olur, karşılaştırma da.
      - en: "`np.cumsum(probs) > u` is `False` up to the right id. `np.argmax` finds the first `True`."
        tr: "`np.cumsum(probs) > u`, aradığın id'ye kadar `False` verir. İlk `True`'yu `np.argmax` bulur."
    explanation:
      en: >-
        A stretch is as long as its token's probability, so a uniform `u` lands on it just that
        often. All the chance in generation is in `u`: the same numbers give the same text.
      tr: >-
        Dilimin uzunluğu token'ın olasılığına eşittir; düzgün dağılımlı `u` da oraya tam bu sıklıkla
        düşer. Üretimdeki bütün rastgelelik `u`'dadır: aynı sayılardan aynı metin çıkar.

  - text:
      en: |
        ## Cutting off the tail

        Sampling has a weakness. A real vocabulary has tens of thousands of tokens, and most of them
        are nonsense at any one place. If 10,000 bad tokens have 0.00001 each, together they hold 0.1,
        and every tenth pick is bad. The model must then carry on from its own slip.

        You know one remedy. Dividing the logits by a **temperature** under 1, before the softmax,
        favours the leaders: at $T = 0.5$ our four tokens get 0.795, 0.131, 0.059 and 0.015. But the
        tail only shrinks. Two other rules remove it:

        - **Top-k** keeps the $k$ likeliest tokens.
        - **Top-p** goes down from the likeliest token, and stops as soon as those kept add up to at
          least $p$. The token that crosses the line stays.

        Both then divide what is left by its total, so that it adds up to 1 again:

        | Rule | sleeps | plays | waits | sings | Divided by |
        |---|---|---|---|---|---|
        | None | 0.551 | 0.224 | 0.150 | 0.075 | 1 |
        | $k = 2$ | 0.711 | 0.289 | 0 | 0 | 0.775 |
        | $p = 0.9$ | 0.596 | 0.242 | 0.162 | 0 | 0.925 |
      tr: |
        ## Kuyruğu kesmek

        Örneklemenin zayıf bir yanı var. Gerçek bir söz dağarcığında on binlerce token bulunur ve
        cümlenin belli bir yerinde bunların çoğu saçmadır. 10 bin kötü token'ın her biri 0.00001
        olasılık alsa toplamları 0.1 eder; yani her on seçimden biri kötü çıkar. Model de yoluna kendi
        hatasının üstünden devam etmek zorunda kalır.

        Bir çareyi biliyorsun. Logit'leri softmax'tan önce 1'den küçük bir **sıcaklığa** bölmek öndeki
        adayları güçlendirir: $T = 0.5$ iken dört token'ımız 0.795, 0.131, 0.059 ve 0.015 alır. Ama
        kuyruk yalnızca incelir. Şu iki kural ise onu kesip atar:

        - **Top-k**, en olası $k$ token'ı tutar.
        - **Top-p**, en olası token'dan başlayarak sırayla ilerler; tuttuklarının toplamı en az $p$
          olunca durur. Sınırı aştıran token da tutulur.

        İkisinde de kalan olasılıklar kendi toplamlarına bölünür; böylece toplam yine 1 olur:

        | Kural | bahçede | evde | parkta | çatıda | Bölen |
        |---|---|---|---|---|---|
        | Yok | 0.551 | 0.224 | 0.150 | 0.075 | 1 |
        | $k = 2$ | 0.711 | 0.289 | 0 | 0 | 0.775 |
        | $p = 0.9$ | 0.596 | 0.242 | 0.162 | 0 | 0.925 |

  - figure: next-token
    data:
      prompt: {en: The cat, tr: Kedi}
      steps:
        - tokens:
            - {en: sleeps, tr: bahçede}
            - {en: plays, tr: evde}
            - {en: waits, tr: parkta}
            - {en: sings, tr: çatıda}
          logits: [2.8, 1.9, 1.5, 0.8]
        - tokens:
            - {en: outside, tr: uyuyor}
            - {en: quietly, tr: oynuyor}
            - {en: again, tr: bekliyor}
            - {en: alone, tr: geziyor}
          logits: [2.6, 1.6, 1.1, 0.9]
      caption:
        en: >-
          Set top-p to 0.9, then lower the temperature and count the tokens that survive. Try the
          same with top-k. The logits are made up, and the probabilities are computed from them. In a
          real model, the second step's logits would depend on the first pick.
        tr: >-
          Top-p'yi 0.9 yap, sonra sıcaklığı düşürürken kaç token kaldığını say. Aynısını top-k ile de
          dene. Logit'ler uydurmadır; olasılıklar onlardan hesaplanır. Gerçek bir modelde ikinci
          adımın logit'leri ilk seçime bağlı olurdu.

  - id: cut-tail-by-hand
    type: matrix
    params:
      probs: tuple(rng.permutation(rng.choice([[0.5, 0.3, 0.1, 0.1], [0.6, 0.2, 0.1, 0.1], [0.4, 0.3, 0.2, 0.1], [0.45, 0.3, 0.15, 0.1]])))
      top: max(probs)
      second: sorted(probs)[-2]
      total: top + second
      p: round(total - 0.1, 2)
      result: '[[int(x == top) for x in probs], [x / total if x >= second else 0 for x in probs]]'
    require:
      - probs[0] != top
    variants: 16
    example: {probs: '(0.1, 0.5, 0.1, 0.3)'}
    prompt:
      en: >-
        Four tokens have the probabilities ${{probs}}$. Keeping them in this order, give the probabilities after top-k
        with $k = 1$ in the first row, and after top-p with $p = {{p}}$ in the second. Use fractions or three
        decimals.
      tr: >-
        Dört token'ın olasılıkları `{{probs}}`. Sıralarını bozmadan, ilk satıra $k = 1$ ile top-k'dan, ikinci satıra
        `p = {{p}}` ile top-p'den sonraki olasılıkları yaz. Kesir ya da üç ondalık basamak kullan.
    answer: '{{result}}'
    compare: {atol: 0.001}
    hints:
      - en: Top-p starts from {{top}}, which is not yet {{p}}. Which token comes next, and what is the total then?
        tr: Top-p `{{top}}` ile başlar; bu henüz `{{p}}` etmiyor. Sırada hangi token var, onunla toplam kaç olur?
    explanation:
      en: >-
        With $k = 1$ only the favourite is left, which is greedy choice. Top-p keeps {{top}} and {{second}}, and
        divides them by {{total}}. Unlike top-k it adapts: it keeps few tokens when the model is sure, and many when
        it is not.
      tr: >-
        $k = 1$ iken yalnızca en güçlü aday kalır; bu, açgözlü seçimin ta kendisidir. Top-p ise `{{top}}` ile
        `{{second}}` olasılıklarını tutar ve toplamları olan `{{total}}` sayısına böler. Top-k'dan farkı duruma
        uymasıdır: model eminse az, kararsızsa çok token tutar.

  - text:
      en: |
        Both rules need the tokens ranked. `np.sort` gives the values in rising order, and
        `np.argsort` gives their ids in that order. Neither changes the array.

        ```python
        >>> z = np.array([1.5, 2.8, 0.8, 1.9])
        >>> print(np.sort(z))
        [0.8 1.5 1.9 2.8]
        >>> order = np.argsort(-z)   # the minus puts the largest first
        >>> print(order, z[order])
        [1 3 0 2] [2.8 1.9 1.5 0.8]
        >>> out = np.zeros(4)
        >>> out[order[:2]] = z[order[:2]]   # writes to places 1 and 3
        >>> print(out)
        [0.  2.8 0.  1.9]
        ```

        A position *is* a token's id, so what you keep must end up where it was. Top-k can also work
        on the logits: hide the losers as a mask hides scores, and the softmax does the dividing.
      tr: |
        İki kuralda da token'ları sıralamak gerekir. `np.sort` değerleri küçükten büyüğe dizer;
        `np.argsort` ise aynı sırayla id'lerini verir. İkisi de diziyi değiştirmez.

        ```python
        >>> z = np.array([1.5, 2.8, 0.8, 1.9])
        >>> print(np.sort(z))
        [0.8 1.5 1.9 2.8]
        >>> order = np.argsort(-z)   # eksi işareti en büyüğü başa getirir
        >>> print(order, z[order])
        [1 3 0 2] [2.8 1.9 1.5 0.8]
        >>> out = np.zeros(4)
        >>> out[order[:2]] = z[order[:2]]   # 1 ve 3 numaralı yerlere yazar
        >>> print(out)
        [0.  2.8 0.  1.9]
        ```

        Dizideki yer, token'ın id'si demektir; tuttuğun her değer sonunda kendi yerinde durmalı. Top-k
        doğrudan logit'lere de uygulanabilir: elenenleri, maskenin skorları gizlediği gibi gizlersin;
        bölme işini softmax yapar.

  - id: top-k-sampling
    type: code
    uses: [softmax]
    provides: [top_k_probs]
    prompt:
      en: |
        Write `top_k_probs(logits, temperature, k)` with your `softmax`. It returns the probabilities
        at that temperature after top-k: an array as long as `logits` and in the same order, with 0
        for each token that is cut, and a total of 1.

        `logits` is a numpy vector with no two entries equal, `temperature` is greater than 0, and `k`
        is anything from 1 to `len(logits)`. Do not round, and leave `logits` unchanged.
      tr: |
        Kendi `softmax`'ını kullanarak `top_k_probs(logits, temperature, k)` fonksiyonunu yaz. Verilen
        sıcaklıkta, top-k'dan sonraki olasılıkları döndürsün: `logits` ile aynı uzunlukta ve aynı
        sırada, elenen token'larda 0 olan, toplamı 1 eden bir dizi.

        `logits` bir numpy vektörüdür ve elemanları birbirinden farklıdır. `temperature` 0'dan büyüktür; `k`,
        1'den `len(logits)` değerine kadar her şey olabilir. Yuvarlama yapma, `logits`'i değiştirme.
    starter:
      en: |
        import numpy as np

        def top_k_probs(logits, temperature, k):
            # Only the k largest logits get a probability,
            # each in its own place.
            ...
      tr: |
        import numpy as np

        def top_k_probs(logits, temperature, k):
            # Yalnızca en büyük k logit olasılık alsın;
            # her biri kendi yerinde kalsın.
            ...
    solution: |
      import numpy as np

      def top_k_probs(logits, temperature, k):
          lowest = np.sort(logits)[-k]
          kept = np.where(logits >= lowest, logits, -np.inf)
          return softmax(kept / temperature)
    tests:
      - name: {en: Two of four tokens, tr: Dört token'dan ikisi}
        setup: logits = np.array([1.5, 2.8, 0.8, 1.9])
        call: top_k_probs(logits, 1.0, 2)
        unchanged: [logits]
      - name: {en: A low temperature, tr: Düşük sıcaklık}
        setup: logits = np.array([-0.4, 0.9, -1.2, 0.3, -0.1])
        call: top_k_probs(logits, 0.5, 3)
        unchanged: [logits]
      - name: {en: "One token, some and all", tr: "Tek token, birkaçı ve hepsi"}
        hidden: true
        points: 2
        setup: |
          logits = rng.permutation(np.linspace(-2, 2, 11)) + rng.uniform(-0.1, 0.1, size=11)
          cases = [(0.7, 1), (rng.uniform(0.5, 0.9), 4), (rng.uniform(1.2, 2), 11)]
        call: "[top_k_probs(logits, temperature, k) for temperature, k in cases]"
      - name: {en: Whole numbers, tr: Tam sayılar}
        setup: logits = np.array([1, -2, 3, 0])
        call: top_k_probs(logits, 2, 3)
        unchanged: [logits]
      - name: {en: Negative logits at a very low temperature, tr: Çok düşük sıcaklıkta negatif logit'ler}
        hidden: true
        setup: logits = rng.permutation([-9.0, -9.01, -9.02, -9.03, -12.0]) + rng.uniform(-1, 1)
        call: '[top_k_probs(logits, 0.01, k) for k in (2, 5)]'
        unchanged: [logits]
    mistakes:
      - id: temperature-after-softmax
        replace: ["softmax(kept / temperature)", "softmax(kept) / temperature"]
        say:
          en: You divide the probabilities by the temperature, so their total is not 1. Divide the logits.
          tr: Olasılıkları sıcaklığa bölüyorsun; bu yüzden toplamları 1 etmiyor. Logit'leri böl.
      - id: mask-with-zero
        replace: ["-np.inf", "0"]
        say:
          en: A logit of 0 still gets a probability, since $e^0 = 1$. Which logit gets none?
          tr: $e^0 = 1$ olduğundan, 0 yaptığın logit yine olasılık alır. Hangi logit hiç almaz?
      - id: top-k-not-rescaled
        replace: ["softmax(kept / temperature)", "softmax(logits / temperature) * (logits >= lowest)"]
        say:
          en: You keep the right tokens, but they no longer add up to 1. Divide them by their total.
          tr: Doğru token'ları tutuyorsun, ama toplamları artık 1 etmiyor. Onları kendi toplamlarına böl.
      - id: top-k-from-wrong-end
        replace: ["logits >= lowest", "logits <= np.sort(logits)[k - 1]"]
        say:
          en: You keep the `k` least likely tokens. numpy sorts from the smallest to the largest.
          tr: Olasılığı en düşük `k` token'ı tutuyorsun. numpy küçükten büyüğe sıralar.
      - id: top-k-left-sorted
        replace: ["kept / temperature", "-np.sort(-kept) / temperature"]
        say:
          en: Your probabilities are sorted, so they now belong to other ids. Put each back in its place.
          tr: Olasılıkları sıralı bırakmışsın; artık başka id'lere denk geliyorlar. Her birini yerine koy.
    hints:
      - en: Which logit is the smallest that may stay? Every logit under it has to go.
        tr: Kalabilecek en küçük logit hangisi? Ondan küçük olanların hepsi elenecek.
      - en: "`np.sort(logits)[-k]` is the `k`-th largest. Hide the smaller ones with `np.where`."
        tr: "`np.sort(logits)[-k]`, en büyük `k` logit'in en küçüğüdür. Daha küçükleri `np.where` ile gizle."
      - en: Put `-np.inf` in the place of each loser, divide by `temperature`, and call `softmax` last.
        tr: Elenenlerin yerine `-np.inf` koy, `temperature`'a böl, en son `softmax`'ı çağır.
    explanation:
      en: >-
        A logit of $-\infty$ drops out of the softmax's total, so the rest add up to 1 by themselves.
        Temperature never changes the ranking: it decides how the $k$ tokens share, not who they are.
      tr: >-
        $-\infty$ olan logit softmax'ın toplamından düşer; kalanların toplamı kendiliğinden 1 olur.
        Sıcaklık sıralamayı değiştirmez: hangi $k$ token'ın kalacağını değil, paylarını belirler.

  - id: top-p-sampling
    type: code
    prompt:
      en: |
        Write `top_p(probs, p)`. Keep the fewest tokens, likeliest first, whose probabilities add up
        to at least `p`. Return an array as long as `probs` and in the same order, with 0 for each
        token that is cut, and the others divided by their total.

        `probs` is a numpy vector that adds up to 1, with no two entries equal, and $0 < p < 1$. Do not
        round, and leave `probs` unchanged.
      tr: |
        `top_p(probs, p)` fonksiyonunu yaz. En olasıdan başlayarak, toplamları en az `p` eden en az
        sayıda token'ı tut. `probs` ile aynı uzunlukta ve aynı sırada bir dizi döndür: elenen token'lar
        0 olsun, kalanlar kendi toplamlarına bölünsün.

        `probs` bir numpy vektörüdür; toplamı 1'dir ve elemanları birbirinden farklıdır; $0 < p < 1$.
        Yuvarlama yapma, `probs`'u değiştirme.
    starter:
      en: |
        import numpy as np

        def top_p(probs, p):
            # Go down from the likeliest token until
            # those kept hold at least p.
            ...
      tr: |
        import numpy as np

        def top_p(probs, p):
            # En olası token'dan başla;
            # tuttuklarının toplamı en az p olana kadar ilerle.
            ...
    solution: |
      import numpy as np

      def top_p(probs, p):
          order = np.argsort(-probs)
          totals = np.cumsum(probs[order])
          count = np.argmax(totals >= p) + 1
          kept = order[:count]
          out = np.zeros(len(probs))
          out[kept] = probs[kept]
          return out / out.sum()
    tests:
      - name: {en: Three tokens are needed, tr: Üç token gerekiyor}
        setup: probs = np.array([0.15, 0.05, 0.45, 0.1, 0.25])
        call: top_p(probs, 0.8)
        unchanged: [probs]
      - name: {en: The favourite is enough, tr: En güçlü aday yetiyor}
        setup: probs = np.array([0.04, 0.9, 0.06])
        call: top_p(probs, 0.6)
      - name: {en: A larger vocabulary, tr: Daha geniş bir söz dağarcığı}
        hidden: true
        points: 2
        setup: |
          ranked = np.linspace(3, 0.5, 9) + rng.uniform(-0.1, 0.1, size=9)
          ranked /= ranked.sum()
          limits = (np.cumsum(ranked) - ranked / 2)[[1, rng.integers(3, 7), 8]].tolist()
          probs = rng.permutation(ranked)
        call: "[top_p(probs, p) for p in limits]"
      - name: {en: A total of exactly p is enough, tr: Toplamın tam p olması yeter}
        setup: probs = np.array([0.1875, 0.5, 0.0, 0.25, 0.0625])
        call: '[top_p(probs, p) for p in (0.5, 0.75)]'
        unchanged: [probs]
    mistakes:
      - id: crossing-token-cut
        replace: ["np.argmax(totals >= p) + 1", "np.argmax(totals >= p)"]
        say: &crossing
          en: You cut the token that takes the total past `p`, so those kept hold less than `p`. Keep it.
          tr: Toplamı `p`'nin üstüne çıkaran token'ı eliyorsun; kalanlar `p` etmiyor. Onu da tut.
      - id: crossing-token-cut-unless-first
        replace: ["np.argmax(totals >= p) + 1", "max(1, np.argmax(totals >= p))"]
        say: *crossing
      - id: top-p-unranked
        replace: ["np.argsort(-probs)", "np.arange(len(probs))"]
        say:
          en: You add up the tokens in the order of their ids. Start from the likeliest.
          tr: Token'ları id sırasıyla topluyorsun. En olası olandan başla.
      - id: top-p-not-rescaled
        replace: ["out / out.sum()", out]
        say:
          en: You keep the right tokens, but they no longer add up to 1. Divide them by their total.
          tr: Doğru token'ları tutuyorsun, ama toplamları artık 1 etmiyor. Onları kendi toplamlarına böl.
      - id: top-p-left-sorted
        replace: ["out[kept] =", "out[:count] ="]
        say:
          en: Your probabilities are sorted, so they now belong to other ids. Put each back in its place.
          tr: Olasılıkları sıralı bırakmışsın; artık başka id'lere denk geliyorlar. Her birini yerine koy.
    hints:
      - en: "`np.argsort(-probs)` lists the ids from the likeliest down. How many of them do you need?"
        tr: "`np.argsort(-probs)`, id'leri en olasıdan başlayarak dizer. Bunlardan kaçı gerekiyor?"
      - en: Start from an array of zeros, and copy the probabilities into it one id at a time, in that order.
        tr: Sıfırlarla dolu bir diziyle başla; olasılıkları o sırayla, birer birer bu diziye kopyala.
      - en: After each `out[i] = probs[i]`, stop if `out.sum() >= p`. At the end, divide by `out.sum()`.
        tr: Her `out[i] = probs[i]` adımından sonra `out.sum() >= p` ise dur. Sonunda `out.sum()` ile böl.
    explanation:
      en: >-
        Keeping the token that crosses the line means that at least one always stays, however small
        `p` is. The result can go straight into `pick`.
      tr: >-
        Sınırı aştıran token tutulduğu için, `p` ne kadar küçük olursa olsun en az bir token kalır.
        Sonucu doğrudan `pick`'e verebilirsin.

  - text:
      en: |
        ## Don't work it out twice

        Our loop is wasteful. To add 4 tokens to a prompt of 3, it sends $3 + 4 + 5 + 6 = 18$ rows
        through the model. Yet under the causal mask no row depends on a later one, so the old rows
        come out exactly as they did before.

        A **KV cache** stores, for every attention layer, the part of the old rows that will be needed
        again. Each round then sends in the newest token alone, with its true position. The same
        four tokens cost $3 + 1 + 1 + 1 = 6$ rows. The price is memory, which grows with the text.
      tr: |
        ## Aynı hesabı iki kez yapma

        Döngümüz savurgan. 3 token'lık bir prompt'a 4 token eklemek için modelden
        $3 + 4 + 5 + 6 = 18$ satır geçiriyor. Oysa nedensel maske varken hiçbir satır kendinden
        sonrakine bağlı değildir; eski satırlar her turda tıpatıp aynı çıkar.

        **KV cache** (önbellek), her attention katmanında eski satırların yeniden gerekecek kısmını
        saklar. Böylece her turda modele yalnızca en yeni token, gerçek konumuyla birlikte verilir.
        Aynı dört token bu kez $3 + 1 + 1 + 1 = 6$ satıra mal olur. Bunun bedeli, metin uzadıkça artan
        bellek kullanımıdır.

  - id: cache-no-queries
    type: choice
    prompt:
      en: The cache holds the old tokens' keys and values. Why not their queries too?
      tr: Cache, eski token'ların key ve value'larını tutar. Query'lerini neden tutmaz?
    options:
      - id: unused
        text: {en: The new row's output does not use them, tr: Yeni satırın çıktısında kullanılmazlar}
        correct: true
      - id: change
        text: {en: They change whenever a token is added, tr: Her yeni token eklendiğinde değişirler}
        feedback:
          en: Under the causal mask nothing about an old row changes, and that includes its query.
          tr: Nedensel maske varken eski bir satırın hiçbir şeyi değişmez; query'si de aynı kalır.
      - id: same
        text: {en: They are the same vectors as the keys, tr: Key'lerle aynı vektörlerdir}
        feedback:
          en: Queries and keys come from the same rows, but through different matrices.
          tr: Query ile key aynı satırdan gelir, ama farklı matrislerle çarpılarak elde edilir.
      - id: cheap
        text: {en: They are quicker to compute again than to store, tr: Yeniden hesaplamak saklamaktan daha hızlıdır}
        feedback:
          en: A query costs as much as a key. But the old ones are not computed again either.
          tr: Query'nin maliyeti key'inkiyle aynıdır. Üstelik eski query'ler yeniden hesaplanmaz da.
    hints:
      - en: In this round, which token looks, and which tokens are looked at?
        tr: Bu turda bakan token hangisi, bakılanlar hangileri?
    explanation:
      en: >-
        The new token brings its own query, compares it with every key, and mixes the values. An old
        query served only its own row, which is finished.
      tr: >-
        Yeni token kendi query'sini getirir, onu bütün key'lerle karşılaştırır ve value'ları harmanlar.
        Eski bir query yalnızca kendi satırına yarıyordu; o satırın işi de bitti.

  - text:
      en: |
        The cache has one trap. Several tokens may arrive at once, such as your next message in a
        chat. With 3 cached tokens and 2 new ones, there are 2 queries and 5 keys. The first query
        belongs to the **fourth** token, so the mask must not start its triangle in the corner:

        | | Old | Old | Old | New 1 | New 2 |
        |---|---|---|---|---|---|
        | New 1 | yes | yes | yes | yes | no |
        | New 2 | yes | yes | yes | yes | yes |

        Two numpy tools will help. `np.concatenate([a, b])` puts the rows of `b` after those of `a`,
        so that shapes `(3, 4)` and `(2, 4)` give `(5, 4)`. And `a[3:]` is `a` without its first
        three rows.
      tr: |
        Cache'in bir tuzağı var. Bazen birkaç token birden gelir; sohbette yazdığın yeni mesaj gibi.
        Cache'te 3 token varken 2 yeni token gelirse elimizde 2 query ile 5 key olur. İlk query
        **dördüncü** token'a aittir; bu yüzden maskenin üçgeni köşeden başlamamalıdır:

        | | Eski | Eski | Eski | Yeni 1 | Yeni 2 |
        |---|---|---|---|---|---|
        | Yeni 1 | evet | evet | evet | evet | hayır |
        | Yeni 2 | evet | evet | evet | evet | evet |

        İki numpy aracı işine yarayacak. `np.concatenate([a, b])`, `b`'nin satırlarını `a`'nınkilerin
        ardına ekler; şekiller `(3, 4)` ve `(2, 4)` ise sonuç `(5, 4)` olur. `a[3:]` ise `a`'nın ilk üç
        satırı atılmış hâlidir.

  - id: cached-attention
    type: code
    uses: [causal_mask, masked_attention]
    prompt:
      en: |
        Write `cached_attention(q, k, v, old_k, old_v)` with your `causal_mask` and `masked_attention`.

        | Arrays | Belong to | Shapes |
        |---|---|---|
        | `q`, `k`, `v` | The `n` new tokens | `(n, d)`, `(n, d)`, `(n, d_v)` |
        | `old_k`, `old_v` | The `m` tokens before them; `m` may be 0 | `(m, d)`, `(m, d_v)` |

        Each new token looks at all the old ones, at the new ones before it, and at itself. Return
        three things: the output, of shape `(n, d_v)`; all the keys; and all the values, both with the
        old rows first. Leave the arguments unchanged.
      tr: |
        Kendi `causal_mask` ve `masked_attention` fonksiyonlarınla
        `cached_attention(q, k, v, old_k, old_v)` fonksiyonunu yaz.

        | Diziler | Kime ait? | Şekiller |
        |---|---|---|
        | `q`, `k`, `v` | `n` yeni token'a | `(n, d)`, `(n, d)`, `(n, d_v)` |
        | `old_k`, `old_v` | Onlardan önceki `m` token'a; `m` 0 olabilir | `(m, d)`, `(m, d_v)` |

        Her yeni token bütün eskilere, kendinden önceki yenilere ve kendine baksın. Sırayla üç şey
        döndür: `(n, d_v)` şeklindeki çıktı, bütün key'ler ve bütün value'lar. Son ikisinde eski satırlar
        önde olsun. Argümanları değiştirme.
    starter:
      en: |
        import numpy as np

        def cached_attention(q, k, v, old_k, old_v):
            # Extend the cache, attend, then:
            # return output, keys, values
            ...
      tr: |
        import numpy as np

        def cached_attention(q, k, v, old_k, old_v):
            # Cache'i uzat, attention'ı hesapla, sonra:
            # return output, keys, values
            ...
    solution: |
      import numpy as np

      def cached_attention(q, k, v, old_k, old_v):
          keys = np.concatenate([old_k, k])
          values = np.concatenate([old_v, v])
          allowed = causal_mask(len(keys))[len(old_k):]
          return masked_attention(q, keys, values, allowed), keys, values
    tests:
      - name: {en: Two new tokens after three, tr: Üç token'ın ardından iki yeni token}
        setup: |
          q, k, old_k = (rng.uniform(-1.5, 1.5, size=(n, 4)).round(1) for n in (2, 2, 3))
          v, old_v = (rng.uniform(-1.5, 1.5, size=(n, 6)).round(1) for n in (2, 3))
        call: &cached cached_attention(q, k, v, old_k, old_v)
        unchanged: [q, k, v, old_k, old_v]
      - name: {en: An empty cache, tr: Boş bir cache}
        setup: |
          q, k, v = rng.uniform(-1.5, 1.5, size=(3, 3, 3)).round(1)
          old_k, old_v = np.zeros((2, 0, 3))
        call: *cached
      - name: {en: One new token, tr: Tek bir yeni token}
        hidden: true
        setup: |
          q, k, old_k = (rng.normal(size=(n, 3)) for n in (1, 1, 6))
          v, old_v = (rng.normal(size=(n, 2)) for n in (1, 6))
        call: *cached
      - name: {en: More new tokens than old, tr: Eskilerden çok yeni token}
        hidden: true
        setup: |
          q, k, old_k = (rng.normal(size=(n, 3)) for n in (5, 5, 2))
          v, old_v = (rng.normal(size=(n, 4)) for n in (5, 2))
        call: *cached
      - name: {en: New rows of whole numbers, tr: Tam sayılı yeni satırlar}
        setup: |
          q, k, v = np.array([[[1, 0], [2, -1]], [[0, 1], [1, 1]], [[3, 1], [-1, 2]]])
          old_k, old_v = np.array([[0.5, -1.5]]), np.array([[0.25, 1.5]])
        call: cached_attention(q, k, v, old_k, old_v)
        unchanged: [q, k, v, old_k, old_v]
    mistakes:
      - id: mask-offset
        replace: ["[len(old_k):]", "[:len(q)]"]
        say:
          en: >-
            Your mask treats the first new token as the first of the text, so it sees only one key.
            It comes after all the cached tokens.
          tr: >-
            Kurduğun maske, ilk yeni token'ı metnin ilk token'ı sanıyor; bu yüzden o token tek bir key görüyor.
            Oysa cache'teki bütün token'lardan sonra geliyor.
      - id: missing-mask
        replace: ["causal_mask(len(keys))[len(old_k):]", "np.ones((len(q), len(keys)), dtype=bool)"]
        say:
          en: With one new token no mask is needed. With several, the earlier must not see the later.
          tr: Tek bir yeni token varken maske gerekmez. Birkaç tane varsa öncekiler sonrakileri görmemeli.
      - id: cache-not-read
        replace: ["masked_attention(q, keys, values, allowed)", "masked_attention(q, k, v, causal_mask(len(q)))"]
        say:
          en: Your new tokens look only at each other. They need the cached keys and values too.
          tr: Yeni token'lar yalnızca birbirine bakıyor. Cache'teki key ve value'ları da görmeleri gerek.
      - id: cache-not-extended
        replace: ["allowed), keys, values", "allowed), old_k, old_v"]
        say:
          en: The output is right, but you return the old cache. The next round needs the new rows too.
          tr: Çıktı doğru, ama eski cache'i döndürüyorsun. Sonraki turda yeni satırlar da gerekecek.
    hints:
      - en: Join the keys and the values first. The mask needs a row for each new token and a column for every key.
        tr: Önce key'leri ve value'ları birleştir. Maskede her yeni token'a bir satır, her key'e bir sütun düşer.
      - en: Picture the causal mask of the whole text, old and new. Which of its rows are the new tokens'?
        tr: Eskisiyle yenisiyle bütün metnin nedensel maskesini düşün. Hangi satırları yeni token'lara ait?
      - en: Make `causal_mask(len(keys))`, and drop its first `len(old_k)` rows.
        tr: "`causal_mask(len(keys))` maskesini kur ve ilk `len(old_k)` satırını at."
    explanation:
      en: >-
        The output is the last `n` rows of causal attention over the whole text. A cache changes how
        much is computed, and not what comes out.
      tr: >-
        Çıktı, bütün metne uygulanan nedensel attention'ın son `n` satırıdır. Cache sonucu değiştirmez;
        yalnızca yapılan hesabı azaltır.

  - text:
      en: |
        ## Likely is not true

        Look back at the loop: no step in it checks a fact. Training rewarded the model for
        predicting what its training text says next. Where that text is plentiful and right, likely and
        true tend to agree. But after *The capital of Australia is*, a model that has often read
        *Sydney* near *Australia* may put it ahead of *Canberra*.

        And the softmax always hands out a total of 1, even for a question about a book that was never
        written. Some token gets picked, and the next ones follow on smoothly from it. Fluent text with
        nothing behind it is often called a **hallucination**.
      tr: |
        ## Olası olan, doğru olmayabilir

        Döngüyü bir daha düşün: hiçbir adımı bir bilginin doğruluğunu denetlemiyor. Model eğitimde
        yalnızca, okuduğu metnin devamını tahmin etmeyi öğrendi. O metin bol ve doğruysa olası olanla doğru
        olan çoğunlukla örtüşür. Ama *Avustralya* ile *Sidney*'i sık sık yan yana görmüş bir model,
        *Avustralya'nın başkenti* sözlerinden sonra *Sidney*'i *Kanberra*'nın önüne koyabilir.

        Üstelik softmax, hiç yazılmamış bir kitap sorulduğunda bile toplamı 1 olan olasılıklar dağıtır.
        Token'lardan biri seçilir, sonrakiler de onu pürüzsüzce sürdürür. Akıcı ama dayanaksız bu tür
        metinlere çoğu zaman **halüsinasyon** denir.

  - id: likely-not-true
    type: choice
    prompt:
      en: A model gives *Sydney* 0.6, *Canberra* 0.3 and *Melbourne* 0.1. Which setting makes it answer *Canberra* every time?
      tr: Bir model *Sidney*'e 0.6, *Kanberra*'ya 0.3, *Melbourne*'e 0.1 veriyor. Hangi ayarla her seferinde *Kanberra* der?
    options:
      - id: none
        text: {en: No sampling setting does, tr: Hiçbir örnekleme ayarıyla}
        correct: true
      - id: cold
        text: {en: A temperature close to 0, tr: Sıfıra yakın bir sıcaklıkla}
        feedback:
          en: That makes the model consistent, not correct. It would say *Sydney* nearly every time.
          tr: Böylece model tutarlı olur, ama doğruyu bulmaz. Neredeyse her seferinde *Sidney* der.
      - id: hot
        text: {en: A very high temperature, tr: Çok yüksek bir sıcaklıkla}
        feedback:
          en: That evens out the chances. Each city would come about a third of the time.
          tr: Bu, şansları eşitler. Her kent yaklaşık üç denemede bir çıkar.
      - id: tail
        text: {en: "Top-p with $p = 0.8$, to cut the errors", tr: "Hataları elemek için $p = 0.8$ ile top-p uygulayarak"}
        feedback:
          en: Top-p cuts what is unlikely, not what is wrong. *Melbourne* goes, and *Sydney* still leads.
          tr: Top-p yanlış olanı değil, olasılığı düşük olanı eler. *Melbourne* gider, *Sidney* yine önde kalır.
    hints:
      - en: Can any of these rules move a token ahead of one with a larger logit?
        tr: Bu kurallardan herhangi biri, bir token'ı logit'i daha büyük olanın önüne geçirebilir mi?
    explanation:
      en: >-
        Temperature, top-k and top-p all keep the ranking. A better answer needs other logits: from
        better training, or from a prompt that holds the fact.
      tr: >-
        Sıcaklık da top-k da top-p de sıralamayı korur. Daha iyi bir yanıt için logit'lerin değişmesi
        gerekir: ya daha iyi bir eğitimle ya da bilgiyi içeren bir prompt'la.

  - text:
      en: |
        ## Check yourself

        The two answers came from one model and two sets of uniform numbers. From memory, can you:

        - say which row of the logits generation uses, and why?
        - show that greedy choice can miss the likeliest text?
        - pick a token by hand from a list of probabilities and a number $u$?
        - say when top-p keeps more tokens than top-k, and when fewer?
        - draw the mask for 4 cached tokens and 3 new ones?
        - explain why a low temperature does not make a model truthful?

        ## Further reading

        Hugging Face's [Generation strategies](https://huggingface.co/docs/transformers/v5.8.0/generation_strategies)
        shows how these choices are made in a widely used library, and its page on
        [caching](https://huggingface.co/docs/transformers/v5.11.0/cache_explanation) goes through
        the KV cache.
      tr: |
        ## Kendini yokla

        O iki yanıt, aynı modelden ve iki ayrı rastgele sayı dizisinden çıkmıştı. Geri dönüp bakmadan
        yanıtlayabilir misin?

        - Üretimde logit'lerin hangi satırı kullanılır, neden?
        - Açgözlü seçim en olası metni nasıl kaçırabilir?
        - Olasılıklar ve bir $u$ sayısı verilince token'ı elle nasıl seçersin?
        - Top-p ne zaman top-k'dan çok, ne zaman az token tutar?
        - Cache'te 4 token varken 3 yeni token gelirse maske nasıl olur?
        - Sıcaklığı düşürmek neden modelin doğruyu söylemesini sağlamaz?

        ## Meraklısına

        Hugging Face'in [Generation strategies](https://huggingface.co/docs/transformers/v5.8.0/generation_strategies)
        sayfası, bu seçimlerin yaygın bir kütüphanede nasıl yapıldığını gösteriyor.
        [Caching](https://huggingface.co/docs/transformers/v5.11.0/cache_explanation) sayfası da
        KV cache'i adım adım anlatıyor. İkisi de İngilizce.
