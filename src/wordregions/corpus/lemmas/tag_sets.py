"""Read the part-of-speech tags of other tag sets as Universal POS tags.

One tag may mean two things: PRP is a pronoun to Penn, and a preposition in the BNC. So a sentence's tags are
read by the set that knows most of them.
"""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from wordregions.queries import UNIVERSAL_TAGS

UNKNOWN = "?"
_PUNCTUATION = r"\W+|-[LR][RSC]B-|PUNCT|SYM|X|HYPH(EN)?"
# The first pattern that fits counts. A tag that covers two universal ones has both, the likelier first.
TAG_SETS: dict[str, dict[str, str]] = {
    "penn": {  # with TreeTagger's changes
        "NOUN": r"NNS?Z?",
        "PROPN": r"NNPS?|NPS?Z?",
        "VERB AUX": r"V[BHD][DGNPZ]?",
        "VERB": r"VV[DGNPZ]?",
        "AUX": r"MD",
        "ADJ": r"JJ[RS]?|AFX",
        "ADV": r"RB[RS]?|WRB",
        "PRON": r"PRP\$?|PP[Z$]?|WP[Z$]?|EX",
        "DET": r"DT|PDT",
        "DET PRON": r"WDT",
        "NUM": r"CDZ?",
        "CCONJ": r"CC",
        "SCONJ": r"IN/THAT",
        "ADP SCONJ": r"IN",
        "ADP": r"RP",
        "PART": r"TO|POS",
        "INTJ": r"UH",
        "X": r"FW|LS|SENT|NFP|ADD|GW",
    },
    "claws5": {  # the BNC's. Of two tags, as in NN1-VVB, the first is the likelier
        "NOUN": r"NN[012]|NN(ST|PT)",
        "PROPN": r"NP0",
        "VERB AUX": r"V[BDH][BDGINZ]",
        "VERB": r"VV[BDGINZ]",
        "AUX": r"VM0",
        "ADJ": r"AJ[0CS]|ORD",
        "ADV": r"AV[0Q]",
        "PRON": r"PN[IPQX]|DPS|EX0",
        "PRON DET": r"DTQ",
        "DET": r"AT0",
        "DET PRON": r"DT0",
        "NUM": r"CRD",
        "CCONJ": r"CJC",
        "SCONJ": r"CJ[ST]",
        "ADP": r"PR[FP]|AVP",
        "PART": r"TO0|POS|XX0",
        "INTJ": r"ITJ",
        "X": r"PU[LNQR]|UNC|ZZ0",
    },
    "claws7": {  # COCA's and COHA's. Two last digits number the words of a phrase, as in II21
        "NOUN": r"(ND1|NN[ABLOTU]?[12]?|NP[DM][12])(\d\d)?",
        "PROPN": r"NP[12]?(\d\d)?",
        "VERB AUX": r"V[BDH](0|D[RZ]?|[GIMNRZ])",
        "VERB": r"VV[0DGINZ]K?",
        "AUX": r"VMK?(\d\d)?",
        "ADJ": r"(JJ[RT]?|JK|MD)(\d\d)?",
        "ADP": r"(I[FIOW]|RPK?)(\d\d)?",
        "ADV": r"R(A|EX|[GR](QV?|[RT])?|[LT])(\d\d)?",
        "PRON": r"(APPGE|EX|PN[QX]?[1OSV]?|PP(GE|[HI][OS]?[12]|X[12]|Y))(\d\d)?",
        "DET": r"AT1?",
        "DET PRON": r"D(A[12]?[RT]?|B2?|D([12]|Q(GE|V)?)?)(\d\d)?",
        "NUM": r"M(C([12]|GE|MC)?|F)",
        "CCONJ": r"CCB?(\d\d)?",
        "SCONJ": r"(CS[ANTW]?|BCL)(\d\d)?",
        "PART": r"TO|GE|XX",
        "INTJ": r"UH(\d\d)?",
        "X": r"F[OUW]|ZZ[12]|Y[A-Z]*|NULL",
    },
    "brown": {
        "NOUN": r"N[NR]S?\$?",
        "PROPN": r"NPS?\$?",
        "VERB AUX": r"BE(DZ?|[GMNRZ])?\*?|DO[DZ]?\*?|HV[DGNZ]?\*?",
        "VERB": r"VB[DGNZ]?",
        "AUX": r"MD\*?",
        "ADJ": r"JJ[RST]?|OD",
        "ADV": r"R[BN][RT]?|W?QLP?|WRB",
        "PRON": r"PP(\$\$?|LS?|O|SS?)|PN\$?|WP[$OS]|EX",
        "DET": r"AT|AB[LNX]|AP|DT[ISX]?|WDT",
        "NUM": r"CD",
        "CCONJ": r"CC",
        "SCONJ": r"CS",
        "ADP": r"IN|RP",
        "PART": r"TO",
        "INTJ": r"UH",
        "X": r"FW|NIL",
    },
    "stts": {  # HanTa writes VVFIN as VV(FIN)
        "NOUN": r"NN[AI]?",
        "PROPN": r"NE",
        "AUX": r"V[AM]\(?(FIN|INF|IMP|PP)\)?",
        "VERB": r"VV\(?(FIN|INF|IMP|PP|IZU)\)?",
        "ADJ": r"ADJ\(?[AD]\)?",
        "ADV": r"P(RO|W)?AV",
        "PRON": r"PPER|PRF|P(D|I|W|REL|POS)S",
        "DET": r"ART|P[A-Z]+AT",
        "NUM": r"CARD",
        "CCONJ": r"KON|KOKOM",
        "SCONJ": r"KOU[IS]",
        "ADP": r"APP(R|RART|O)|APZR",
        "PART": r"PTK[A-Z]+",
        "INTJ": r"ITJ",
        "X": r"\$\W|FM|XY|TRUNC",
    },
    "names": {  # the BNC's word classes, OpenCorpora's, and TreeTagger's for French and Italian
        "NOUN": r"SUBST|NOM",
        "PROPN": r"NAM|NPR",
        "VERB": r"INFN|PRT[FS]|GRND|VER(:.*)?",
        "ADJ": r"ADJ[FS]|COMP",
        "ADV": r"ADVB|PRED",
        "PRON": r"NPRO|PRO(:.*)?",
        "DET": r"ART|DET:.*",
        "NUM": r"NUMR",
        "CCONJ SCONJ": r"CONJ?|KON",
        "ADP": r"PREP?(:.*)?|PRP:DET",
        "PART": r"PRCL",
        "INTJ": r"INTERJ|INT",
        "X": r"UNC|STOP|PUN(:.*)?|PON|SENT",
    },
    "prague": {  # fifteen positions
        "NOUN": r"N\S{14}",
        "VERB": r"V\S{14}",
        "ADJ": r"A\S{14}",
        "ADV": r"D\S{14}",
        "PRON DET": r"P\S{14}",
        "NUM": r"C\S{14}",
        "SCONJ": r"J,\S{13}",
        "CCONJ": r"J\S{14}",
        "ADP": r"R\S{14}",
        "PART": r"T\S{14}",
        "INTJ": r"I\S{14}",
        "X": r"[XZ]\S{14}",
    },
    "multext": {  # MULTEXT-East: a capital, and then attributes in lower case
        "PROPN": r"Np[a-z\d-]*",
        "NOUN": r"N[a-z\d-]*",
        "AUX VERB": r"V[aco][a-z\d-]*",
        "VERB": r"V[a-z\d-]*",
        "ADJ": r"A[a-z\d-]*",
        "ADV": r"R[a-z\d-]*",
        "PRON DET": r"P[a-z\d-]*",
        "DET": r"[DT][a-z\d-]*",
        "NUM": r"M[a-z\d-]*",
        "CCONJ": r"Cc[a-z\d-]*",
        "SCONJ": r"Cs[a-z\d-]*",
        "CCONJ SCONJ": r"C[a-z\d-]*",
        "ADP": r"S[a-z\d-]*",
        "PART": r"Q[a-z\d-]*",
        "INTJ": r"I[a-z\d-]*",
        "X": r"[XYZ][a-z\d-]*",
    },
    "lempos": {  # the letters after Sketch Engine's lemmas. Adverbs have `a` in English, and `r` elsewhere
        "NOUN": "n",
        "VERB": "v",
        "ADJ": "j",
        "ADV": "[ar]",
        "PRON": "[dp]",
        "NUM": "m",
        "CCONJ SCONJ": "c",
        "ADP": "i",
        "X": "x",
    },
    "unidic": {
        "PROPN": "名詞,固有名詞",
        "NUM": "名詞,数詞",
        "NOUN": "名詞.*",
        "AUX": "助動詞.*",
        "VERB": "動詞.*",
        "ADJ": "形容詞.*|形状詞.*",
        "ADV": "副詞.*",
        "PRON": "代名詞.*",
        "DET": "連体詞.*",
        "CCONJ": "接続詞.*",
        "ADP": "助詞.*",
        "INTJ": "感動詞.*",
        "X": "補助記号.*|記号.*",
    },
}
_IN_EITHER_CASE = ("penn", "claws5", "claws7", "brown", "names")
# What may follow a tag: another that is less likely, a mark of doubt, or Brown's marks of titles and clitics.
_AFTER = re.compile(r"(?<=\w)[@%]?([-_+].+)?$")


@lru_cache(2**16)
def _in_set(tag: str, tag_set: str) -> str | None:
    if tag.upper() in UNIVERSAL_TAGS:
        return tag.upper()
    if re.fullmatch(_PUNCTUATION, tag):
        return "X"
    if tag_set in _IN_EITHER_CASE:
        tag = _AFTER.sub("", tag.upper(), count=1)
    return next((name for name, pattern in TAG_SETS[tag_set].items() if re.fullmatch(pattern, tag)), None)


def _known_in(tags: Collection[str], tag_set: str) -> int:
    return sum(_in_set(tag, tag_set) is not None for tag in tags)


def tag_set_of(tags: Iterable[str]) -> str:
    distinct = set(tags)
    return max(TAG_SETS, key=lambda tag_set: _known_in(distinct, tag_set))


def share_known(tags: Collection[str]) -> float:
    """By the set that knows most of them."""
    return _known_in(tags, tag_set_of(tags)) / max(len(tags), 1)


@lru_cache(2**16)
def parts_of_speech(tag: str, tag_set: str = "penn") -> list[str]:
    """The universal tags that `tag` covers, in `tag_set` or else in the first other set that has it."""
    found = (_in_set(tag, each) for each in (tag_set, *TAG_SETS))
    return (next(filter(None, found), UNKNOWN) if tag else "").split(" ")


def universal(tag: str, tag_set: str = "penn") -> str:
    """The likeliest of them. UNKNOWN for a tag of no known set, and "" for none."""
    return parts_of_speech(tag, tag_set)[0]
