format: 1
id: transformers
title:
  en: "Transformers in numpy: the decoder"
  tr: "numpy ile transformer: decoder"
summary:
  en: >-
    One lesson for now. After a short recap of attention, you build a transformer's decoder block
    in numpy: the causal mask, cross-attention, residuals and layer norm. A little Python is enough.
  tr: >-
    Şimdilik tek ders. Kısa bir attention özetinin ardından transformer'ın decoder bloğunu numpy ile
    kuruyorsun: nedensel maske, cross-attention, residual bağlantılar ve layer norm. Biraz Python
    bilmen yeterli.
sections:
  - title: {en: Inside the decoder, tr: Decoder'ın içi}
    level: advanced
    lessons: [decoder]
