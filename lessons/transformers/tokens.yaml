format: 1
id: tokens
language: en
title: {en: "Tokens: from text to numbers", tr: "Token'lar: metinden sayılara"}
summary:
  en: Cut text into pieces, number them, and build the kind of tokenizer that language models use.
  tr: Metni parçalara ayır, parçaları numarala ve dil modellerinin kullandığı türden bir tokenizer kur.
steps:
  - text:
      en: |
        You type *unfriendliest* into a chat with a language model. It may never have met that word,
        and in any case it can only calculate with numbers. **What does the model actually receive?**

        ## Where to cut

        The text is cut into pieces, called **tokens**, and each piece is replaced by a number. The
        program that does this is a **tokenizer**. It works from a fixed list of all the pieces it
        knows, its **vocabulary**. There are three ways to choose them:

        | A token is | *unfriendliest* becomes | Tokens |
        |---|---|---|
        | A whole word | `unfriendliest` | 1 |
        | A character | `u` `n` `f` `r` `i` `e` `n` `d` `l` `i` `e` `s` `t` | 13 |
        | A common run of characters | `un` `friend` `li` `est` | 4 |

        Two things are at stake. Every token in the text costs the model work, so we want few of them.
        And the vocabulary is fixed before the model is trained, yet it must cope with any name, typo
        or new word that comes along later.
      tr: |
        Bir dil modeline *kitapçılarımızdan* yazıyorsun. Model bu sözcüğü belki hiç görmedi; üstelik
        yalnızca sayılarla hesap yapabiliyor. **Peki modelin eline gerçekte ne geçiyor?**

        ## Nereden kesmeli?

        Metin, **token** denen parçalara ayrılır ve her parçanın yerine bir sayı konur. Bu işi yapan
        programa **tokenizer** denir. Tokenizer'ın elinde, tanıdığı bütün parçaların değişmez bir listesi
        vardır: **söz dağarcığı**. Parçaları üç türlü seçebiliriz:

        | Token ne olsun? | *kitapçılarımızdan* nasıl ayrılır? | Token sayısı |
        |---|---|---|
        | Sözcüğün tamamı | `kitapçılarımızdan` | 1 |
        | Tek bir karakter | `k` `i` `t` `a` `p` `ç` `ı` `l` `a` `r` `ı` `m` `ı` `z` `d` `a` `n` | 17 |
        | Sık geçen bir karakter öbeği | `kitap` `çı` `larımız` `dan` | 4 |

        Gözetmemiz gereken iki şey var. Metindeki her token modele iş çıkarır; bu yüzden token sayısı az
        olsun isteriz. Öte yandan söz dağarcığı model eğitilmeden önce belirlenir, ama sonradan gelecek
        her özel adla, her yazım yanlışıyla, her yeni sözcükle baş etmek zorundadır.

  - id: token-sizes
    type: match
    prompt:
      en: Three tokenizers meet a newly invented word, spelt with familiar letters. What happens in each?
      tr: Üç tokenizer, bildik harflerle yazılmış yepyeni bir sözcükle karşılaşıyor. Her birinde ne olur?
    pairs:
      - - {id: words, text: {en: It knows only whole words, tr: Yalnızca tam sözcükleri tanıyan}}
        - {id: stuck, text: {en: It has no way to write the word, tr: Sözcüğü hiçbir biçimde yazamaz}}
      - - {id: characters, text: {en: It knows only characters, tr: Yalnızca karakterleri tanıyan}}
        - {id: many, text: {en: It always needs a token per letter, tr: Mutlaka harf sayısı kadar token harcar}}
      - - {id: runs, text: {en: It knows characters and common runs, tr: Karakterleri ve sık geçen öbekleri tanıyan}}
        - {id: few, text: {en: It can often manage with a few tokens, tr: Çoğu zaman birkaç token'la işi çözer}}
    distractors:
      - {id: grows, text: {en: It adds the word to its vocabulary, tr: Sözcüğü söz dağarcığına ekler}}
    hints:
      - en: A tokenizer can use only what is already on its list. What could each one build the word from?
        tr: Tokenizer yalnızca listesinde olanı kullanabilir. Her biri bu sözcüğü hangi parçalardan kurabilir?
    explanation:
      en: >-
        Whole words give short texts but fail on anything new. Characters can spell anything, but give long
        texts. Most language models take the middle way: frequent words get one token, rare ones several.
      tr: >-
        Tam sözcüklerle metin kısa kalır, ama yeni bir sözcükte yol biter; ekleri bol olan Türkçede bu çok sık
        olur. Karakterlerle her şey yazılır, ama metin uzar. Dil modellerinin çoğu orta yolu seçer: sık geçen
        sözcüğe tek token, seyrek geçene birkaç token.

  - text:
      en: |
        ## A number for each piece

        A token's number, its **id**, is simply its position in the vocabulary, counted from 0. Plain
        Python lists can do this, so this lesson needs no numpy:

        ```python
        >>> vocab = ["est", "friend", "kind", "li", "un"]
        >>> [vocab.index(piece) for piece in ["un", "kind", "est"]]
        [4, 2, 0]
        >>> "".join([vocab[i] for i in [4, 2, 0]])
        'unkindest'
        ```

        `[... for piece in ...]` is a short loop that collects its results in a list. `vocab.index(piece)`
        finds where a piece stands, and `"".join(...)` glues strings together with nothing between them.
        Going from text to ids is called **encoding**, and going back is
        **decoding**. The model sees only the ids: `[4, 2, 0]`.
      tr: |
        ## Her parçaya bir numara

        Bir token'ın numarası, yani **id**'si, söz dağarcığındaki sırasıdır; saymaya 0'dan başlarız. Bu
        iş için düz Python listeleri yeter; bu derste numpy'a gerek olmayacak:

        ```python
        >>> vocab = ["dan", "ev", "kitap", "lar", "çı"]
        >>> [vocab.index(piece) for piece in ["kitap", "çı", "dan"]]
        [2, 4, 0]
        >>> "".join([vocab[i] for i in [2, 4, 0]])
        'kitapçıdan'
        ```

        `[... for piece in ...]`, sonuçlarını bir listede toplayan kısa bir döngüdür.
        `vocab.index(piece)`, parçanın listedeki yerini bulur; `"".join(...)` ise metinleri, aralarına
        hiçbir şey koymadan birleştirir. Metinden id'lere geçmeye **kodlama** (encode), geri dönmeye
        **çözme** (decode) denir. Modelin gördüğü yalnızca id'lerdir: `[2, 4, 0]`.

  - id: token-id-meaning
    type: choice
    prompt:
      en: In some vocabulary, `cat` has the id 500, `tax` 501 and `kitten` 9000. What follows from these numbers?
      tr: Bir söz dağarcığında `kedi` 500, `vergi` 501, `pisi` 9000 id'sini almış. Bu sayılardan ne anlaşılır?
    options:
      - id: different
        text: {en: Only that they are three different tokens, tr: Yalnızca üçünün ayrı token'lar olduğu}
        correct: true
      - id: close
        text: {en: That `cat` is closer in meaning to `tax` than to `kitten`, tr: "`kedi` ile `vergi` token'larının anlamca birbirine yakın olduğu"}
        feedback:
          en: They are neighbours in a list, like two names in a phone book. That does not make them alike.
          tr: Telefon rehberindeki iki ad gibi, yalnızca listede komşular. Bu, birbirlerine benzediklerini göstermez.
      - id: weight
        text: {en: That `kitten` counts for more in the model, tr: "`pisi` token'ının modelde daha ağır bastığı"}
        feedback:
          en: An id is not an amount. The player in shirt 18 is not worth 18 of the player in shirt 1.
          tr: Id bir miktar değildir. 18 numaralı formayı giyen oyuncu, 1 numaranın 18 katı değerinde değildir.
    hints:
      - en: Imagine shuffling the vocabulary before the model is trained. Which statement would still be true?
        tr: Model eğitilmeden önce söz dağarcığını karıştırdığını düşün. Hangi yargı yine doğru kalırdı?
    explanation:
      en: >-
        An id is a label. Any other numbering would work just as well, if it were used throughout. So we
        never add or average ids, or ask which is larger. Meaning gets its own numbers in the next lesson.
      tr: >-
        Id yalnızca bir etikettir. Baştan sona aynısı kullanıldıkça başka herhangi bir numaralama da iş görür.
        Bu yüzden id'leri toplamayız, ortalamalarını almayız, büyüklüklerine bakmayız.
        Anlamı taşıyacak sayılar sonraki derste.

  - text:
      en: |
        ## Let the text choose the pieces

        Nobody writes a vocabulary of 50,000 pieces by hand. It is learnt from a sample of text, the
        **corpus**. A widely used method is **byte-pair encoding**, or BPE. It starts from single
        characters, and asks: which two pieces stand side by side most often?

        Take the tiny corpus *banana bandana*. The space is a character too; we show it as `␣`.

        `b` `a` `n` `a` `n` `a` `␣` `b` `a` `n` `d` `a` `n` `a`

        Move along it one place at a time, and tally each piece with its right-hand neighbour:

        | Pair | `a` `n` | `n` `a` | `b` `a` | Four other pairs |
        |---|---|---|---|---|
        | Count | **4** | 3 | 2 | 1 each |

        The winner is `a` `n`. Order matters: `n` `a` is another pair. And pairs may overlap while we
        count, so `a` `a` `a` holds the pair `a` `a` twice. If two pairs tie, we take the one that
        appears first.
      tr: |
        ## Parçaları metin seçsin

        50 bin parçalık bir söz dağarcığını kimse elle yazmaz. Dağarcık, **derlem** (corpus) denen örnek
        bir metinden öğrenilir. Yaygın yöntemlerden biri **byte-pair encoding**, kısaca BPE'dir. BPE tek
        tek karakterlerden başlar ve şunu sorar: en sık hangi iki parça yan yana geliyor?

        Minicik derlemimiz *lara para arar* olsun. Boşluk da bir karakterdir; onu `␣` ile gösteriyoruz.

        `l` `a` `r` `a` `␣` `p` `a` `r` `a` `␣` `a` `r` `a` `r`

        Birer birer ilerle ve her parçayı sağındaki komşusuyla birlikte çeteleye yaz:

        | Çift | `a` `r` | `r` `a` | `a` `␣` | Öteki dört çift |
        |---|---|---|---|---|
        | Kaç kez? | **4** | 3 | 2 | Birer kez |

        Kazanan `a` `r`. Sıra önemlidir: `r` `a` başka bir çifttir. Sayarken çiftler üst üste de binebilir;
        örneğin `a` `a` `a` içinde `a` `a` çifti iki kez geçer. Eşitlik olursa metinde önce görülen çifti alırız.

  - id: count-pairs-by-hand
    type: blank
    prompt:
      en: The corpus is `kikirik`, cut into its 7 characters.
      tr: Derlem `kikirik` olsun; 7 karakterine ayrılmış durumda.
    text:
      en: Counting repeats, it holds ____ neighbouring pairs. `k` `i` occurs ____ times, and `i` `r` ____.
      tr: Tekrarlarla birlikte ____ komşu çift var. `k` `i` çifti ____ kez, `i` `r` çifti ____ kez geçiyor.
    answers: [{number: 6}, {number: 2}, {number: 1}]
    hints:
      - en: Write out the pairs, moving one character at a time. They begin `ki`, `ik`, …
        tr: Birer karakter ilerleyerek çiftleri yaz. İlk ikisi `ki` ve `ik`.
    explanation:
      en: >-
        The pairs are `ki`, `ik`, `ki`, `ir`, `ri`, `ik`: one fewer than the characters. `ki` and `ik` tie
        with 2 each. `ki` appears first, so it wins.
      tr: >-
        Çiftler `ki`, `ik`, `ki`, `ir`, `ri`, `ik`; yani karakter sayısından bir eksik. `ki` ile `ik` ikişer kez
        geçiyor. Önce `ki` görüldüğü için o kazanır.

  - text:
      en: |
        In Python, a dictionary keeps the tally. A pair in round brackets, a *tuple*, can be a key:

        ```python
        >>> counts = {("k", "i"): 2, ("i", "k"): 1}
        >>> pair = ("i", "r")
        >>> counts[pair] = counts.get(pair, 0) + 1
        >>> max(counts, key=counts.get)
        ('k', 'i')
        ```

        `counts.get(pair, 0)` gives the count so far, or 0 for a new pair. The last line finds the key
        with the largest count. In a tie it returns the one that was added first, which is just our rule.
      tr: |
        Python'da çeteleyi bir sözlükte tutarız. Parantez içine yazılan bir çift, yani bir *tuple*, sözlükte
        anahtar olabilir:

        ```python
        >>> counts = {("k", "i"): 2, ("i", "k"): 1}
        >>> pair = ("i", "r")
        >>> counts[pair] = counts.get(pair, 0) + 1
        >>> max(counts, key=counts.get)
        ('k', 'i')
        ```

        `counts.get(pair, 0)`, o ana kadarki sayıyı verir; çift yeniyse 0 döner. Son satır, sayısı en büyük
        olan anahtarı bulur. Eşitlik varsa sözlüğe önce ekleneni seçer; bizim kuralımız da zaten bu.

  - id: bpe-best-pair
    type: code
    prompt:
      en: |
        Write `best_pair(pieces)`. It gets a list of at least two strings, and returns the most frequent
        pair of neighbours, as a tuple such as `("a", "n")`.

        Overlapping occurrences all count. In a tie, return the pair that appears first in the list.
        A piece may be longer than one character.
      tr: |
        `best_pair(pieces)` fonksiyonunu yaz. Fonksiyon en az iki metin parçasından oluşan bir liste alsın
        ve en sık geçen komşu çifti, `("a", "n")` gibi bir tuple olarak döndürsün.

        Üst üste binen çiftler de sayılır. Eşitlik olursa listede önce görülen çifti döndür. Bir
        parça birden çok karakterden oluşabilir.
    starter:
      en: |
        def best_pair(pieces):
            counts = {}
            # Count each piece together with its right-hand
            # neighbour, then return the winner.
            ...
      tr: |
        def best_pair(pieces):
            counts = {}
            # Her parçayı sağındaki komşusuyla birlikte say;
            # sonra kazananı döndür.
            ...
    solution: |
      def best_pair(pieces):
          counts = {}
          for i in range(len(pieces) - 1):
              pair = (pieces[i], pieces[i + 1])
              counts[pair] = counts.get(pair, 0) + 1
          return max(counts, key=counts.get)
    tests:
      - name: '`banana bandana`'
        call: best_pair(list("banana bandana"))
      - name: {en: A tie, tr: Eşitlik}
        call: best_pair(["k", "o", "s", "a", "k", "o", "s", "a"])
      - name: {en: The last pair decides, tr: Sonucu son çift belirliyor}
        call: best_pair(["b", "an", "an", "an"])
      - name: {en: A longer list, tr: Daha uzun bir liste}
        hidden: true
        setup: pieces = rng.choice(["a", "b", "ab", " "], size=25).tolist()
        call: best_pair(pieces)
      - name: {en: "In a tie, the pair that appears first", tr: "Eşitlikte, ilk görülen çift"}
        call: best_pair(["t", "o", "a", "b", "x", "a", "b", "t", "o"])
      - name: {en: "Two pieces, and the same letters cut differently", tr: İki parça ve farklı bölünmüş aynı harfler}
        hidden: true
        call: '[best_pair(["z", "a"]), best_pair(["a", "bc", "ab", "c", "x", "y", "x", "y"])]'
    mistakes:
      - id: last-pair-missed
        replace: ["len(pieces) - 1", "len(pieces) - 2"]
        say:
          en: Your loop stops one pair early. A list of 4 pieces holds 3 pairs.
          tr: Döngün bir çift erken bitiyor. 4 parçalık bir listede 3 çift vardır.
      - id: steps-of-two
        replace: ["range(len(pieces) - 1)", "range(0, len(pieces) - 1, 2)"]
        say:
          en: You move two places at a time, and miss every second pair. While counting, move by one.
          tr: İkişer ilerlediğin için her iki çiftten birini atlıyorsun. Sayarken birer birer ilerle.
      - id: largest-key
        replace: ["max(counts, key=counts.get)", "max(counts)"]
        say:
          en: You return the pair that is last in the alphabet. Tell `max` to compare the counts, with `key`.
          tr: Alfabede en sonda gelen çifti döndürüyorsun. `key` vererek `max`'ın sayıları karşılaştırmasını sağla.
      - id: tie-to-last
        replace: ["max(counts, key", "max(reversed(counts), key"]
        say:
          en: In a tie you return the later pair. The one that appears first should win.
          tr: Eşitlikte sonraki çifti döndürüyorsun. Önce görülen kazanmalı.
    hints:
      - en: The pair at position `i` is `(pieces[i], pieces[i + 1])`. Which is the last `i` that has a neighbour?
        tr: "`i` konumundaki çift `(pieces[i], pieces[i + 1])` olur. Sağında komşusu olan son `i` hangisi?"
      - en: >-
          Loop with `for i in range(len(pieces) - 1)`, and add 1 to that pair's count. After the loop,
          return `max(counts, key=counts.get)`.
        tr: >-
          `for i in range(len(pieces) - 1)` ile dolaş ve o çiftin sayısını 1 artır. Döngü bitince
          `max(counts, key=counts.get)` döndür.
    explanation:
      en: This tally is all that BPE ever knows about a language. There is no dictionary or grammar behind it.
      tr: BPE'nin bir dil hakkında bildiği her şey bu çeteleden ibarettir. Arkasında ne sözlük vardır ne dil bilgisi.

  - text:
      en: |
        ## Merge, and repeat

        The winning pair is now glued into one piece, wherever it occurs. This is a **merge**. Then we
        count again, with the new pieces, and merge again:

        | Merge | The corpus afterwards | Tokens |
        |---|---|---|
        | 1. `a` + `n` | `b` `an` `an` `a` `␣` `b` `an` `d` `an` `a` | 10 |
        | 2. `b` + `an` | `ban` `an` `a` `␣` `ban` `d` `an` `a` | 8 |
        | 3. `an` + `a` | `ban` `ana` `␣` `ban` `d` `ana` | 6 |

        Each merge makes the text shorter and the vocabulary one piece longer. We stop when the
        vocabulary is as large as we want it. It lists the characters first, sorted, and then the new
        pieces in the order in which they were made:

        | Id | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 |
        |---|---|---|---|---|---|---|---|---|
        | Piece | `␣` | `a` | `b` | `d` | `n` | `an` | `ban` | `ana` |

        One detail: a piece can be glued only once in a merge. We work from left to right, so merging
        `a` + `a` in `a` `a` `a` gives `aa` `a`.
      tr: |
        ## Birleştir, baştan say

        Şimdi kazanan çifti, geçtiği her yerde tek parça hâline getiriyoruz. Buna **birleştirme** (merge)
        denir. Sonra yeni parçalarla baştan sayıyor, yine birleştiriyoruz:

        | Birleştirme | Derlemin yeni hâli | Token sayısı |
        |---|---|---|
        | 1. `a` + `r` | `l` `ar` `a` `␣` `p` `ar` `a` `␣` `ar` `ar` | 10 |
        | 2. `ar` + `a` | `l` `ara` `␣` `p` `ara` `␣` `ar` `ar` | 8 |
        | 3. `ara` + `␣` | `l` `ara␣` `p` `ara␣` `ar` `ar` | 6 |

        Her birleştirmede metin kısalır, söz dağarcığı bir parça büyür. Dağarcık istediğimiz büyüklüğe
        gelince dururuz. Listede önce sıralanmış karakterler, ardından oluşma sırasıyla yeni parçalar
        yer alır:

        | Id | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 |
        |---|---|---|---|---|---|---|---|---|
        | Parça | `␣` | `a` | `l` | `p` | `r` | `ar` | `ara` | `ara␣` |

        Bir ayrıntı: bir parça, aynı birleştirmede yalnızca bir kez kullanılabilir. Soldan sağa
        ilerlediğimiz için `a` `a` `a` üzerinde `a` + `a` birleştirmesi `aa` `a` verir.

  - id: bpe-merge
    type: code
    provides: [merge]
    prompt:
      en: |
        Write `merge(pieces, pair)`. `pieces` is a list of strings, possibly empty. `pair` holds two
        strings, and may be a tuple **or a list**.

        Return a new list in which each occurrence of the pair is joined into one string. Work from left
        to right, with no overlap, and compare whole pieces: `"a", "bc"` is not the pair `"ab", "c"`.
        Leave `pieces` unchanged.

        This is the first function of your **library**: once it is accepted, later exercises can call it.
      tr: |
        `merge(pieces, pair)` fonksiyonunu yaz. `pieces`, metin parçalarından oluşan bir liste; boş da
        olabilir. `pair` iki parça içerir; tuple da olabilir, **liste de**.

        Çiftin geçtiği her yerde iki parçayı birleştir ve sonucu yeni bir liste olarak döndür. Soldan sağa
        ilerle, bir parçayı iki kez kullanma. Parçaları bütün olarak karşılaştır: `"a", "bc"` ile
        `"ab", "c"` aynı çift değildir. `pieces`'ı değiştirme.

        Bu, **kitaplığının** ilk fonksiyonu: yanıtın kabul edilince onu ilerideki alıştırmalarda çağırabileceksin.
    starter:
      en: |
        def merge(pieces, pair):
            left, right = pair
            result = []
            # Walk through the pieces.
            # At each place, take either the joined pair or one piece.
            ...
            return result
      tr: |
        def merge(pieces, pair):
            left, right = pair
            result = []
            # Parçaları sırayla dolaş.
            # Her adımda ya birleşmiş çifti ya da tek bir parçayı al.
            ...
            return result
    solution: |
      def merge(pieces, pair):
          left, right = pair
          result = []
          i = 0
          while i < len(pieces):
              if i + 1 < len(pieces) and pieces[i] == left and pieces[i + 1] == right:
                  result.append(left + right)
                  i += 2
              else:
                  result.append(pieces[i])
                  i += 1
          return result
    tests:
      - name: '`banana`'
        setup: pieces = list("banana")
        call: merge(pieces, ("a", "n"))
        unchanged: [pieces]
      - name: {en: "Five equal pieces, and the pair as a list", tr: Beş özdeş parça; çift liste olarak veriliyor}
        call: merge(["a", "a", "a", "a", "a"], ["a", "a"])
      - name: {en: "The same letters, cut differently", tr: "Aynı harfler, farklı parçalar"}
        call: merge(["a", "bc", " ", "ab", "c"], ("ab", "c"))
      - name: {en: "One piece, and no pieces", tr: Tek parça ve boş liste}
        call: '[merge(["a"], ("a", "n")), merge([], ("a", "n"))]'
      - name: {en: A longer list with spaces and line ends, tr: Boşluklu ve satır sonlu daha uzun bir liste}
        hidden: true
        setup: pieces = rng.choice(["e", " ", "e ", "\n", "Ş", ","], size=20).tolist() + ["e", " ", "e", " "]
        call: merge(pieces, ["e", " "])
        unchanged: [pieces]
      - name: {en: "Overlaps, the last piece, and no occurrence", tr: "Örtüşmeler, son parça ve hiç geçmeyen çift"}
        hidden: true
        setup: pieces = ["b", "a", "a", "b", "b", "a"]
        call: '[merge(pieces, ("a", "b")), merge(pieces, ("b", "a")), merge(pieces, ("x", "a"))]'
        unchanged: [pieces]
    mistakes:
      - id: second-piece-kept
        replace: ["i += 2", "i += 1"]
        say:
          en: After joining a pair you use its second piece again. Step over both pieces.
          tr: Çifti birleştirdikten sonra ikinci parçasını yeniden kullanıyorsun. İki parçayı birden geç.
      - id: last-piece-lost
        replace: ["while i < len(pieces):", "while i < len(pieces) - 1:"]
        say:
          en: The last piece gets lost when it is not part of a pair. It has no neighbour, but belongs in the result.
          tr: Son parça bir çifte ait değilse kayboluyor. Sağında komşusu yok, ama sonuçta o da yer almalı.
      - id: joined-comparison
        replace: ["pieces[i] == left and pieces[i + 1] == right", "pieces[i] + pieces[i + 1] == left + right"]
        say:
          en: You compare the joined text, so `"a", "bc"` passes for `"ab", "c"`. Compare each piece on its own.
          tr: Birleşmiş metni karşılaştırdığın için `"a", "bc"` ile `"ab", "c"` karışıyor. Parçaları ayrı ayrı karşılaştır.
      - id: tuple-only
        replace: ["pieces[i] == left and pieces[i + 1] == right", "(pieces[i], pieces[i + 1]) == pair"]
        say:
          en: Nothing merges when `pair` is a list, because a tuple never equals a list. Compare with `left` and `right`.
          tr: "`pair` liste olunca hiçbir şey birleşmiyor, çünkü bir tuple hiçbir listeye eşit değildir. `left` ve `right` ile karşılaştır."
      - id: past-the-end
        replace: ["i + 1 < len(pieces) and ", ""]
        say:
          en: At the last piece you look for a neighbour that is not there. Check that `i + 1` is inside the list first.
          tr: Son parçada, olmayan bir komşuya bakıyorsun. Önce `i + 1` konumunun listenin içinde kaldığını denetle.
    hints:
      - en: Sometimes you move on by one piece and sometimes by two. A `while` loop with its own counter allows that.
        tr: Bazen bir, bazen iki parça ilerleyeceksin. Sayacını kendin artırdığın bir `while` döngüsü buna uygundur.
      - en: >-
          If the pair starts at `i`, append `left + right` and add 2 to `i`. Otherwise append `pieces[i]`
          and add 1.
        tr: >-
          Çift `i` konumunda başlıyorsa `left + right` ekle ve `i`'yi 2 artır. Başlamıyorsa `pieces[i]` ekle
          ve 1 artır.
      - en: >-
          Inside `while i < len(pieces):`, the test is
          `i + 1 < len(pieces) and pieces[i] == left and pieces[i + 1] == right`.
        tr: >-
          `while i < len(pieces):` içindeki koşul şöyle:
          `i + 1 < len(pieces) and pieces[i] == left and pieces[i + 1] == right`.
    explanation:
      en: >-
        A merge moves only the cuts: joined together, the pieces still spell the same text. Calling
        `best_pair` and `merge` in turn, again and again, is the whole of BPE's learning.
      tr: >-
        Birleştirme yalnızca kesim yerlerini değiştirir; parçaları uç uca eklersen yine aynı metin çıkar.
        BPE'nin öğrenmesi, `best_pair` ile `merge`'ü sırayla, tekrar tekrar çağırmaktan ibarettir.

  - text:
      en: |
        ## What the pieces mean

        With a larger corpus, familiar things begin to appear: whole words, and endings such as *-ing*.
        It can look as if the tokenizer had learnt some English. Try it on a corpus of five sentences,
        and judge for yourself.
      tr: |
        ## Parçaların bir anlamı var mı?

        Derlem büyüdükçe tanıdık şeyler belirmeye başlar: kısa sözcükler, *-lar* ve *-da* gibi ekler.
        Tokenizer sanki biraz Türkçe öğrenmiş gibidir. Beş cümlelik bir derlemde dene, kararı kendin ver.

  - figure: tokenizer
    data:
      caption:
        en: >-
          Apply the merges one by one, and watch the number of tokens fall. Then type *singing*, and
          *string*. The corpus is made up; the merges are really learnt from it.
        tr: >-
          Birleştirmeleri tek tek uygula ve token sayısının düşüşünü izle. Sonra *kitaplar* ve *dolar*
          yazmayı dene. Derlem uydurmadır; birleştirmeler ise gerçekten bu derlemden öğrenilir.
      corpus:
        en: >-
          the king is singing. the queen is reading. the king is bringing the ring. the queen is thinking.
          the birds are singing in the spring.
        tr: >-
          çocuklar okullarda okur. kuşlar dallarda durur. kitaplar raflarda durur. çocuklar kitapları okur.
          kuşlar parklarda uçar.
      merges: 12
      text: {en: the king is reading, tr: çocuklar parklarda okur}

  - id: merges-follow-counts
    type: choice
    prompt:
      en: >-
        This tokenizer cuts *string* into `s` `t` `r` `ing`, although a string is not something that
        "strs". Why does it make `ing` one token?
      tr: >-
        Bu tokenizer *dolar* sözcüğünü `d` `o` `lar` diye ayırıyor; oysa dolar, "do"nun çoğulu değil.
        `lar` neden tek token oluyor?
    options:
      - id: frequency
        text: {en: Those letters were often neighbours in the corpus, tr: Bu harfler derlemde sık sık yan yana geldiği için}
        correct: true
      - id: grammar
        text: {en: It has a list of endings and applies it too eagerly, tr: Elindeki ek listesini yanlış yerde uyguladığı için}
        feedback:
          en: You wrote both of BPE's steps yourself. Was there a list of endings in either of them?
          tr: BPE'nin iki adımını da kendin yazdın. Herhangi birinde bir ek listesi var mıydı?
      - id: syllables
        text: {en: It cuts a word according to how it is pronounced, tr: Sözcükleri söylenişine göre hecelere ayırdığı için}
        feedback:
          en: It has only characters to go by, and knows nothing of sounds. Nobody pronounces `s` `t` `r` separately.
          tr: Elinde yalnızca karakterler var; seslerden haberi yok. Hecelere ayırsaydı `d` ile `o` ayrı kalmazdı.
      - id: this-word
        text: {en: They are the most frequent letters in the word you typed, tr: Yazdığın sözcükte en sık bu harfler geçtiği için}
        feedback:
          en: Each letter occurs once in that word. Nothing is counted in the text that you type.
          tr: O sözcükte her harf bir kez geçiyor. Senin yazdığın metinde hiçbir şey sayılmaz.
    hints:
      - en: What did `best_pair` look at when the merges were chosen?
        tr: Birleştirmeler seçilirken `best_pair` neye bakıyordu?
    explanation:
      en: >-
        BPE merges by frequency, not by grammar. Endings become tokens only because they are common. For the
        same reason, a language that was rare in the corpus is cut into many more pieces.
      tr: >-
        BPE dil bilgisine değil, sıklığa bakar. Ekler yalnızca sık geçtikleri için token olur. Aynı nedenle,
        derlemde az yer alan bir dil çok daha fazla parçaya bölünür.

  - text:
      en: |
        ## Encoding a new text

        Learning happens once, and leaves us with two lists: the merges and the vocabulary. To encode a
        new text we count nothing. We cut it into characters, and replay the merges **in the order in
        which they were learnt**. Here is *nabana*, which was not in our first corpus:

        | Step | Pieces |
        |---|---|
        | Characters | `n` `a` `b` `a` `n` `a` |
        | 1. `a` + `n` | `n` `a` `b` `an` `a` |
        | 2. `b` + `an` | `n` `a` `ban` `a` |
        | 3. `an` + `a` | No change |
        | Ids | 4, 1, 6, 1 |

        The third merge finds nothing to do, because the second has already used up the `an`.
      tr: |
        ## Yeni bir metni kodlamak

        Öğrenme bir kez yapılır ve geriye iki liste kalır: birleştirmeler ile söz dağarcığı. Yeni bir metni
        kodlarken hiçbir şey saymayız. Metni karakterlerine ayırır, birleştirmeleri **öğrenildikleri
        sırayla** uygularız. İlk derlemimizde olmayan *paralar* sözcüğüne bakalım:

        | Adım | Parçalar |
        |---|---|
        | Karakterler | `p` `a` `r` `a` `l` `a` `r` |
        | 1. `a` + `r` | `p` `ar` `a` `l` `ar` |
        | 2. `ar` + `a` | `p` `ara` `l` `ar` |
        | 3. `ara` + `␣` | Değişiklik yok |
        | Id'ler | 3, 6, 2, 5 |

        Üçüncü birleştirmeye iş düşmüyor, çünkü `ara` parçasının ardından boşluk gelmiyor.

  - id: replay-merges
    type: order
    prompt:
      en: |
        Another tokenizer has learnt three merges, in this order: `e` + `s`, then `t` + `e`, then `es` + `t`.

        It encodes the word `test`. Put the stages that the word passes through in order, and leave out
        those that never occur.
      tr: |
        Başka bir tokenizer sırasıyla şu üç birleştirmeyi öğrenmiş: `e` + `s`, sonra `t` + `e`, sonra `es` + `t`.

        Şimdi `test` sözcüğünü kodluyor. Sözcüğün geçtiği aşamaları sırala; hiç oluşmayanları dışarıda bırak.
    lines:
      - {id: characters, text: '`t` · `e` · `s` · `t`'}
      - {id: es, text: '`t` · `es` · `t`'}
      - {id: est, text: '`t` · `est`'}
    distractors:
      - {id: te, text: '`te` · `s` · `t`'}
      - {id: whole, text: '`test`'}
    hints:
      - en: The first merge goes first, even if another would fit further left. Is there still a lone `e` after it?
        tr: Daha solda başka bir birleştirme uysa bile önce birincisi uygulanır. Ondan sonra tek başına bir `e` kalıyor mu?
    explanation:
      en: >-
        The first merge takes the `e`, so `t` + `e` never gets its chance. The third makes `est`. No merge
        joins `t` and `est`, so the word ends up as two tokens.
      tr: >-
        `e`'yi ilk birleştirme aldığı için `t` + `e` hiç uygulanamaz. Üçüncüsü `est` parçasını oluşturur. `t` ile
        `est`'i birleştiren bir kural olmadığından sözcük iki token olarak kalır.

  - id: bpe-encode
    type: code
    provides: [encode, decode]
    uses: [merge]
    prompt:
      en: |
        Finish the tokenizer with two functions. Your `merge` is ready to call.

        **`encode(text, merges, vocab)`** returns a list of ids. Start from the characters of the whole
        text, spaces and line ends too, with capitals as they are. Apply each pair of `merges` once, in
        order. Then replace each piece by its position in `vocab`, a list of strings.

        **`decode(ids, vocab)`** takes a list of ids, and returns their text as one string.

        A pair is a tuple or a list. Every piece that you need is in `vocab`. Leave the arguments unchanged.
      tr: |
        Tokenizer'ı iki fonksiyonla tamamla. Kendi `merge`'ünü doğrudan çağırabilirsin.

        **`encode(text, merges, vocab)`** bir id listesi döndürsün. Metnin tamamını karakterlerine ayırarak
        başla; boşluklar ve satır sonları da dâhil, büyük harfler olduğu gibi kalsın. `merges` içindeki her
        çifti sırayla, birer kez uygula. Sonra her parçanın yerine `vocab` listesindeki konumunu koy.

        **`decode(ids, vocab)`** bir id listesi alsın ve karşılığı olan metni tek parça hâlinde döndürsün.

        Çiftler tuple ya da liste olabilir. Gereken her parça `vocab` içinde var. Argümanları değiştirme.
    starter:
      en: |
        def encode(text, merges, vocab):
            # list("a b") is ["a", " ", "b"].
            # Your merge needs no import.
            ...

        def decode(ids, vocab):
            ...
      tr: |
        def encode(text, merges, vocab):
            # list("a b"), ["a", " ", "b"] verir.
            # merge'ünü import etmene gerek yok.
            ...

        def decode(ids, vocab):
            ...
    solution: |
      def encode(text, merges, vocab):
          pieces = list(text)
          for pair in merges:
              pieces = merge(pieces, pair)
          return [vocab.index(piece) for piece in pieces]

      def decode(ids, vocab):
          return "".join([vocab[i] for i in ids])
    tests:
      - name: {en: Encoding two words, tr: İki sözcüğü kodlama}
        setup: |
          merges = [("a", "n"), ("b", "an"), ("an", "a")]
          vocab = [" ", "a", "b", "d", "n", "an", "ban", "ana"]
        call: encode("banana band", merges, vocab)
        unchanged: [merges, vocab]
      - name: {en: Decoding, tr: Çözme}
        setup: |
          ids = [6, 3, 7, 0, 6]
          vocab = [" ", "a", "b", "d", "n", "an", "ban", "ana"]
        call: decode(ids, vocab)
        unchanged: [ids, vocab]
      - name: {en: "Merges that compete, and one that includes a space", tr: Yarışan birleştirmeler ve boşluk içeren bir birleştirme}
        setup: |
          merges = [["e", "s"], ["t", "e"], ["es", "t"], ["est", " "]]
          vocab = [" ", "e", "s", "t", "es", "te", "est", "est "]
        call: encode("test set", merges, vocab)
      - name: {en: Encoding with capitals and line ends, tr: Büyük harfli ve satır sonlu metni kodlama}
        hidden: true
        setup: |
          merges = [["a", " "], ["ş", "a"], ["a", "a"], ["ş", "a "], [".", "\n"]]
          vocab = ["\n", " ", ".", "A", "a", "ş", "a ", "şa", "aa", "şa ", ".\n"]
          text = " A" + "".join(rng.choice(["a", "şa", " ", "aa", ".\n"], size=15)) + "şa  \n"
        call: encode(text, merges, vocab)
      - name: {en: Decoding keeps every space, tr: Çözerken bütün boşluklar korunuyor}
        hidden: true
        setup: |
          vocab = ["\n", " ", ".", "A", "a", "ş", "a ", "şa"]
          ids = [1] + rng.integers(0, 8, size=12).tolist() + [6, 0]
        call: decode(ids, vocab)
      - name:
          en: Each merge once, no merges, and no text
          tr: Her birleştirme bir kez; birleştirme ya da metin yokken
        setup: |
          merges = [("ab", "c"), ("a", "b")]
          vocab = ["a", "b", "c", "ab", "abc"]
        call: '[encode("abc", merges, vocab), encode("cab", [], vocab), encode("", merges, vocab), decode([], vocab)]'
        unchanged: [merges, vocab]
    mistakes:
      - id: merge-result-dropped
        replace: ["pieces = merge(pieces, pair)", "merge(pieces, pair)"]
        say:
          en: Your ids are those of single characters. `merge` returns a new list; keep it for the next round.
          tr: Id'lerin hep tek karakterlere ait. `merge` yeni bir liste döndürür; onu sonraki tur için sakla.
      - id: merges-restart
        replace: ["merge(pieces, pair)", "merge(list(text), pair)"]
        say:
          en: Each of your merges starts from the characters again. It should work on the result of the one before.
          tr: Her birleştirmede yeniden karakterlerden başlıyorsun. Her biri, öncekinin sonucuna uygulanmalı.
      - id: spaces-dropped
        replace: ["list(text)", 'list("".join(text.split()))']
        say:
          en: The spaces are lost. They are characters like any other, so do not split the text into words.
          tr: Boşluklar kayboluyor. Onlar da birer karakter; metni sözcüklere bölme.
      - id: pieces-returned
        replace: ["[vocab.index(piece) for piece in pieces]", pieces]
        say:
          en: These are the right pieces. Now replace each by its position in `vocab`.
          tr: Parçalar doğru. Şimdi her birinin yerine `vocab` içindeki konumunu koy.
      - id: joined-with-spaces
        replace: ['"".join', '" ".join']
        say:
          en: Your `decode` puts spaces between the tokens. The text's own spaces are already inside them.
          tr: Yazdığın `decode`, token'ların arasına boşluk koyuyor. Metnin boşlukları zaten token'ların içinde.
    hints:
      - en: "`encode` has three stages: characters, merges, ids. `decode` needs no merges at all."
        tr: "`encode` üç aşamalı: karakterler, birleştirmeler, id'ler. `decode` için birleştirmelere hiç gerek yok."
      - en: Start with `pieces = list(text)`. For each pair in `merges`, do `pieces = merge(pieces, pair)`.
        tr: "`pieces = list(text)` ile başla. `merges` içindeki her çift için `pieces = merge(pieces, pair)` yaz."
      - en: The id of a piece is `vocab.index(piece)`. To decode, collect `vocab[i]` for each id, and use `"".join`.
        tr: Bir parçanın id'si `vocab.index(piece)` olur. Çözerken her id için `vocab[i]` parçasını al ve `"".join` ile birleştir.
    explanation:
      en: >-
        Encoding throws nothing away, so decoding gives back the very same text. At the end of the course,
        these two functions will be the way into your model and the way out.
      tr: >-
        Kodlarken hiçbir şey atılmadığı için çözünce metnin tıpatıp aynısı geri gelir. Kursun sonunda modelinin
        giriş ve çıkış kapısı bu iki fonksiyon olacak.

  - text:
      en: |
        ## Check yourself

        So the model never receives *unfriendliest*, or even its letters. It receives a few ids. That is
        one reason why a model can write a fine essay, and still miscount the letters of a word.

        Our tokenizer is stuck if it meets a character that its corpus lacked. Many real ones avoid this
        by starting from the 256 possible *bytes*, in which any text can be written. Most also stop
        merges from running across words. The idea is the same as yours. Can you now:

        - say what is wrong with whole words as tokens, and what with characters?
        - explain why two close ids need not have close meanings?
        - carry out two rounds of BPE on a short word, on paper?
        - say why the merges must be replayed in order?

        ## Further reading

        [tiktoken](https://github.com/openai/tiktoken) is a BPE tokenizer that real models use. Its first
        example calls `encode` and `decode`, much like yours, and the section *What is BPE anyway?* says what
        makes the method a good fit for language models.
      tr: |
        ## Kendini yokla

        Demek ki modelin eline ne *kitapçılarımızdan* sözcüğü geçiyor ne de onun harfleri; yalnızca birkaç
        id geçiyor. Güzel bir kompozisyon yazabilen bir modelin, bir sözcüğün harflerini sayarken
        yanılabilmesinin bir nedeni de budur.

        Bizim tokenizer, derleminde olmayan bir karakterle karşılaşınca tıkanır. Gerçek tokenizer'ların birçoğu
        bu yüzden karakterlerden değil, her metni yazmaya yeten 256 *bayttan* başlar. Çoğu, birleştirmelerin
        sözcük sınırını aşmasına da izin vermez. Ama temel fikir seninkiyle aynıdır. Şimdi kendine sor:

        - Token olarak tam sözcükleri kullanmanın sakıncası ne? Ya karakterleri kullanmanın?
        - Id'leri yakın olan iki token'ın anlamları neden yakın olmak zorunda değil?
        - Kısa bir sözcük üzerinde, kâğıt kalemle iki tur BPE yapabilir misin?
        - Birleştirmeleri neden öğrenildikleri sırayla uygulamak gerekir?

        ## Meraklısına

        [tiktoken](https://github.com/openai/tiktoken) (İngilizce), gerçek modellerin kullandığı bir BPE
        tokenizer'ı. İlk örneğinde tanıdık iki ad göreceksin: `encode` ve `decode`. *What is BPE anyway?*
        bölümü de yöntemin dil modellerine neden uygun olduğunu anlatıyor.
