# The headings that say what a column holds, by role and language.
# Case, accents, a plural s, a closing number and the signs between words make no difference.
# A star marks an everyday word, which may as well be a term: alone, it does not make a heading.

word:  # the term that the row is about
  en: >-
    word, term, headword, head word, lemma, keyword, key word, preferred term, preferred name,
    preferred label, pref label, preferred*, canonical, canonical term, canonical name,
    canonical form, main term, standard term, standard name, base word, root word, search term,
    glossary term, terminology*, concept*, concept name, entity*, entry*, phrase*, expression*,
    head*, root*, descriptor*, product*, item*, col, column*
  de: wort, wörter, begriff, begriffe, stichwort, fachbegriff, vorzugsbenennung, benennung*, ausdruck*
  fr: mot, terme, terme préféré, vedette*, entrée*
  es: palabra, término, término preferido, concepto*, entrada*
  pt: palavra, termo, conceito*
  it: parola, parole*, termine, termini, voce*
  nl: woord, woorden, begrip, trefwoord
  pl: słowo, wyraz, hasło, termin*, pojęcie*
  tr: kelime, sözcük, terim
  id: kata*, istilah
  ru: слово, слова, термин, понятие*
  ar: كلمة, الكلمة, مصطلح, المصطلح
  hi: शब्द
  zh: 词, 词语, 词汇, 单词, 词条, 术语, 标准词, 关键词, 主词, 原词, 詞, 詞彙, 術語
  ja: 単語, 用語, 見出し語, 語句, 代表語
  ko: 단어, 용어, 표제어, 대표어

spare:  # terms if the table has no others, and else ignored
  en: >-
    name, title, label, key, value, text, source, target, from, to, input, output, original,
    find, replace, replacement, correction, correct, normalized, standard, query, token, tag, subject, topic, raw,
    english, german, french, spanish, portuguese, italian, russian, chinese, japanese, korean, latin
  de: bezeichnung, titel, deutsch, englisch
  fr: nom, libellé, intitulé, français, anglais
  es: nombre, español, inglés
  pt: nome
  nl: naam
  ru: название, наименование
  zh: 名称, 名稱, 中文, 英文
  ja: 名前, 日本語, 英語
  ko: 이름, 명칭

short:
  en: >-
    acronym, abbreviation, abbr, abbrev, abbrv, abbv, abr*, abb*, initialism, short form, shortform,
    short name, short*, shorthand*, shortcut*, initials*, contraction*, slang*, symbol*, sf*
  de: abkürzung, abkürzungen, abk, akronym, akronyme, kürzel, kurzform
  fr: abréviation, acronyme, sigle
  es: abreviatura, abreviación, acrónimo, sigla
  pt: abreviação, abreviações
  it: abbreviazione, abbreviazioni, acronimi
  nl: afkorting, afkortingen, acroniem
  pl: skrót, skrótowiec
  tr: kısaltma
  id: singkatan, akronim
  ru: аббревиатура, сокращение, сокращения
  ar: اختصار, الاختصار
  zh: 缩写, 简称, 缩略语, 缩略词, 简写, 縮寫, 簡稱
  ja: 略語, 略称
  ko: 약어, 약자, 줄임말

expansion:
  en: >-
    expansion*, expanded*, expanded form, full*, full form, fullform, full name, fullname, full term,
    full text, full title, full phrase, full word, long*, long form, longform, long name, stands for,
    what it stands for, short for, spelled out, written out, in full, lf*
  de: langform, ausgeschrieben, vollform, steht für
  fr: forme longue, forme complète, nom complet, développé, intitulé complet
  es: forma completa, nombre completo
  pt: nome completo, por extenso
  it: forma estesa, per esteso
  nl: voluit
  pl: rozwinięcie, pełna nazwa
  tr: açılım, açılımı
  id: kepanjangan
  ru: расшифровка, полное название, полная форма
  zh: 全称, 全名, 全拼, 全稱
  ja: 正式名称, 正式名
  ko: 원어, 정식 명칭

definition:  # read only where it spells out a short form
  en: meaning, mean, definition, def, description, desc, explanation, sense, gloss, translation
  de: bedeutung, beschreibung, erklärung, erläuterung
  fr: signification, sens, explication
  es: significado, definición, descripción
  pt: definição, descrição
  it: significato, definizione, descrizione
  nl: betekenis, definitie, omschrijving
  pl: znaczenie, definicja, opis
  tr: anlam, anlamı, tanım, açıklama
  id: arti, makna, definisi
  ru: значение, определение, описание
  ar: المعنى, معنى, التعريف, تعريف
  hi: अर्थ, परिभाषा
  zh: 含义, 意思, 释义, 定义, 解释, 描述, 说明, 定義
  ja: 意味, 説明
  ko: 의미, 뜻, 정의, 설명

synonym:  # the Greek term is known in most spellings without being listed
  en: >-
    syn*, synonym list, same*, same as, alias*, aliases, aka*, also known as, also called, known as,
    variant*, variations*, alternative*, alternate*, alt*, alternative term, alternate term,
    alternative name, alternate name, alternative label, alt label, alt name, alt term,
    alternative spelling, alternate spelling, spelling variant, other name, other term, nickname*,
    common name, equivalent*, equivalent term, entry term, used for, use for, uf*, non preferred term,
    hidden label, surface form, similar word, similar term, misspelling*, attract*
  de: auch bekannt als, variante*, varianten, gleichbedeutend*
  fr: autre nom, autres noms, aussi appelé, équivalent*
  es: también conocido como, equivalente*, otros nombres
  pt: também conhecido como, outros nomes
  it: varianti, detto anche
  pl: wyrazy bliskoznaczne
  tr: eş anlam, eş anlamlı, eş anlamlısı, eşanlam
  id: padanan*
  ru: варианты*
  ar: مرادف, مرادفات, المرادف, المرادفات
  hi: पर्यायवाची, समानार्थी
  zh: 同义词, 近义词, 别名, 别称, 又称, 俗称, 同義詞, 近義詞, 別名
  ja: 同義語, 類義語, 類語, 同意語, 別称, 表記ゆれ
  ko: 동의어, 유의어, 이명

antonym:
  en: ant*, opposite*, opp*, contrary*, repel*
  de: gegenteil, gegenteile, gegenwort, gegensatz*, ggs, anton*
  fr: contraire*, opposé*
  es: contrario*, opuesto*
  pt: oposto*
  it: contrari*, opposto*
  nl: tegenstelling*, tegengestelde*
  pl: przeciwieństwo*
  tr: zıt anlam, zıt anlamlı, zıt anlamlısı
  id: lawan kata
  ar: ضد*, الضد, أضداد, عكس*
  hi: विलोम
  zh: 反义词, 反義詞
  ja: 対義語, 反対語, 反意語
  ko: 반의어, 반대말

hypernym:
  en: broader*, broader term, generic term
  de: oberbegriff, oberbegriffe
  fr: terme générique
  zh: 上位词
  ja: 上位語

hyponym:
  en: narrower*, narrower term
  de: unterbegriff, unterbegriffe
  fr: terme spécifique
  zh: 下位词
  ja: 下位語

similar:
  en: similar*

paraphrase:
  en: paraphrase*

derivation:
  en: derivation*

relation:  # each row's relation
  en: relation, relationship, rel*, relation type, relationship type
  de: beziehung*
  es: relación*
  pt: relação*
  it: relazione*
  ru: отношение*
  zh: 关系*
  ja: 関係*
  ko: 관계*

group:  # rows that share it are synonyms, in a table with one column of terms
  en: id, identifier, uri, iri, uuid, cui, code, synset, cluster, group id, concept id
  zh: 编号, 编码

notes:  # ignored
  en: >-
    note, comment, remark, context, usage, example, sentence, detail, info, information, related,
    see, see also, reference, ref, citation, link, url, website, wikipedia, slug, anchor, image, pos,
    part of speech, type, kind, class, category, categories, subcategory, group, domain, field, area,
    scope, section, chapter, page, theme, level, language, lang, locale, country, region, author,
    owner, by, team, department, organization, organisation, agency, date, year, created, updated,
    modified, added, status, state, active, enabled, approved, reviewed, version, score, weight,
    count, frequency, freq, rank, priority, confidence, index, number, no, order, pronunciation,
    plural, origin
  de: bemerkung, bemerkungen, anmerkung, kommentar, notiz, hinweis, beispiel, quelle, datum, kategorie, bereich, kontext, wortart, nr
  fr: remarque, commentaire, exemple, catégorie, domaine, contexte, voir aussi
  es: nota, comentario, observaciones, ejemplo, fuente, fecha, categoría, contexto, tipo
  pt: observação, observações, exemplo, fonte, data
  it: commento, esempio
  nl: opmerking, opmerkingen, toelichting, voorbeeld, bron
  pl: uwagi, przykład, źródło, kategoria
  tr: örnek, kaynak, kategori
  id: catatan, keterangan, contoh
  ru: примечание, комментарий, пример, источник, категория, дата
  ar: ملاحظات, مثال
  zh: 备注, 注释, 例句, 来源, 类别, 分类, 类型, 词性, 序号, 拼音, 備註
  ja: 備考, 例文, 出典, 分類, 品詞, 読み, カテゴリ
  ko: 비고, 예문, 출처, 분류, 품사
