format: 1
id: cookbook
title:
  en: Machine learning recipes
  tr: Makine öğrenmesi tarifleri
summary:
  en: >-
    Short exercises on the jobs that every ML course sets: layers, gradients, dropout, clustering,
    real files, tables and plots. You should know numpy's arrays already.
  tr: >-
    Her makine öğrenmesi dersinde karşına çıkan işler üzerine kısa alıştırmalar: katmanlar, gradyanlar,
    dropout, kümeleme, gerçek dosyalar, tablolar ve grafikler. numpy dizilerini biliyor olmalısın.
sections:
  - title: {en: With numpy alone, tr: Yalnızca numpy ile}
    level: intermediate
    lessons: [gradients, randomness, learning, good-habits, files, explaining]
  - title: {en: With the scientific stack, tr: Bilimsel kütüphanelerle}
    level: intermediate
    lessons: [tables, plots, fitting]
