"""Tables from other tagsets to Universal POS tags."""

from collections.abc import Mapping

UPOS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)


def _table(**tags: str) -> dict[str, str]:
    return {tag: upos for upos, listed in tags.items() for tag in listed.split()}


# A tag that ends in * stands for every tag that starts so. The longest match wins.
_PENN = _table(
    ADJ="JJ JJR JJS AFX", ADP="IN RP", ADV="RB RBR RBS WRB", AUX="MD", CCONJ="CC",
    DET="DT PDT WDT", INTJ="UH", NOUN="NN NNS", NUM="CD", PART="POS TO",
    PRON="PRP PRP$ WP WP$ EX", PROPN="NNP NNPS", SYM="SYM $ #",
    PUNCT=". , : `` '' \" ( ) -LRB- -RRB- HYPH NFP", VERB="VB VBD VBG VBN VBP VBZ",
    X="FW LS ADD GW XX",
)  # fmt: skip

TAGSETS: dict[str, dict[str, str]] = {
    "penn": _PENN,
    # Table 5.1 of Bonansinga (2019). Where it gives two tags, the fine-grained TANL tag decides.
    "tanl": _table(
        ADJ="A* T*", PRON="AP* P*", ADV="B*", CCONJ="C*", SCONJ="CS", DET="D* R*", ADP="E*",
        PUNCT="F*", INTJ="I", NUM="N*", NOUN="S*", PROPN="SP*", VERB="V*", AUX="VA* VM*", X="X",
    ),
    "multext": _table(
        NOUN="N*", PROPN="Np*", VERB="V*", AUX="Va* Vo* Vc*", ADJ="A*", PRON="P*", DET="D* T*",
        ADV="R*", ADP="S*", CCONJ="C*", SCONJ="Cs*", NUM="M*", INTJ="I*", PART="Q*", X="X* Y*",
        PUNCT="Z*",
    ),
    "treetagger-en": _PENN | _table(
        VERB="VV* VH* VD*", PROPN="NP NPS", PRON="PP PP$", PUNCT="SENT", SCONJ="IN/that",
    ),
    "treetagger-it": _table(
        X="ABR FW LS", ADJ="ADJ", ADV="ADV*", CCONJ="CON", DET="DET*", INTJ="INT", NOUN="NOM",
        PROPN="NPR NE", NUM="NUM", PUNCT="PON SENT", ADP="PRE*", PRON="PRO*", SYM="SYM",
        VERB="VER*",
    ),
    "treetagger-fr": _table(
        X="ABR", ADJ="ADJ", ADV="ADV", DET="DET*", INTJ="INT", CCONJ="KON", PROPN="NAM NE",
        NOUN="NOM", NUM="NUM", PRON="PRO*", ADP="PRP*", PUNCT="PUN* SENT", SYM="SYM", VERB="VER*",
    ),
    "treetagger-de": _table(
        ADJ="ADJA ADJD", ADV="ADV PAV PROAV PWAV", ADP="APPR APPRART APPO APZR PTKVZ",
        DET="ART PDAT PIAT PIDAT PPOSAT PRELAT PWAT", NUM="CARD", X="FM TRUNC XY", INTJ="ITJ",
        CCONJ="KON KOKOM", SCONJ="KOUI KOUS", PROPN="NE", NOUN="NN",
        PRON="PDS PIS PPER PPOSS PRELS PRF PWS", PART="PTK*", AUX="VA* VM*", VERB="VV*",
        PUNCT="$*",
    ),
    "treetagger-es": _table(
        PROPN="ACRNM NP NE", ADJ="ADJ ORD", ADV="ADV", DET="ART DM QU PPO", NUM="CARD",
        CCONJ="CC*", SCONJ="CQUE CSUB*", INTJ="ITJN", NOUN="NC NMEA NMON", PART="NEG",
        ADP="PAL PDEL PREP*", PRON="INT PPC PPX REL SE", SYM="PERCT SYM",
        PUNCT="BACKSLASH CM COLON DASH DOTS FS LP QT RP SEMICOLON SLASH",
        VERB="VL* VCLI*", AUX="VE* VH* VM* VS*", X="ALFP ALFS CODE FO PE PNC UMMX",
    ),
    "unidic": _table(
        NOUN="名詞* 接頭辞* 接尾辞*", PROPN="名詞-固有名詞*", NUM="名詞-数詞*", PRON="代名詞*",
        VERB="動詞*", ADJ="形容詞* 形状詞*", ADV="副詞*", DET="連体詞*", CCONJ="接続詞*",
        INTJ="感動詞*", AUX="助動詞* 形状詞-助動詞語幹* 名詞-助動詞語幹*", ADP="助詞*",
        SCONJ="助詞-接続助詞* 助詞-準体助詞*",
        PART="助詞-終助詞* 接尾辞-動詞的* 接尾辞-形容詞的* 接尾辞-形状詞的*",
        PUNCT="補助記号* 空白*", SYM="記号*",
    ),
    "wordnet": _table(NOUN="n", VERB="v", ADJ="a s", ADV="r"),
    "upos": {tag: tag for tag in UPOS},
}  # fmt: skip

_USUAL = {
    "en": ["treetagger-en"],
    "it": ["treetagger-it", "tanl"],
    "ja": ["unidic"],
    **{lang: [f"treetagger-{lang}"] for lang in ("de", "es", "fr")},
    **{lang: ["multext"] for lang in "bg et fa hr hu mk ro ru sl sr uk".split()},
}


def to_upos(tag: str, table: Mapping[str, str]) -> str:
    """The UPOS for a tag, or "" if the table lacks it.

    >>> to_upos("Ncfsrn", TAGSETS["multext"]), to_upos("VAip3s", TAGSETS["tanl"])
    ('NOUN', 'AUX')
    """
    tag = tag.strip()
    prefixes = (f"{tag[:end]}*" for end in range(len(tag), 0, -1))
    return table.get(tag) or next((table[one] for one in prefixes if one in table), "")


def tables_for(tagset: str, lang: str) -> list[dict[str, str]]:
    """The tables to try in turn. "auto" takes those that are usual for the language."""
    if tagset == "treetagger":
        names = [name for name in [f"treetagger-{lang}"] if name in TAGSETS]
        names = names or [name for name in TAGSETS if name.startswith(tagset)]
    else:
        names = ["upos", "wordnet", *_USUAL.get(lang, [])] if tagset == "auto" else [tagset]
    return [TAGSETS[name] for name in names]
