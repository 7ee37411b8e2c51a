"""Read the part-of-speech tags of other tag sets as Universal POS tags."""

import re
from functools import lru_cache

from wordregions.queries import UNIVERSAL_TAGS

UNKNOWN = "?"
# Penn and TreeTagger, CLAWS, STTS, OpenCorpora, UniDic, the letters of Sketch Engine's lempos, and the
# positional tags of MULTEXT-East and Prague. The first that fits counts.
_PATTERNS = {
    "X": r"X|XY|SYM|PUN.*|SENT|FM|FW|LS|UNC|ZZ0|Z.*|\W+|-[LR]RB-|x|補助記号.*|記号.*",
    "PROPN": r"NNPS?|NP[SZ012]*|NE|NAM|Np.*|名詞,固有名詞",
    "NUM": r"CD|CRD|CARD|NUMR|MC.?|M[a-z].*|m|名詞,数詞",
    "PRON": r"PRP\$|PPZ?|PP\$|WP.?|EX0?|PN.|DPS|DTQ|NPRO|PPER|PRF|PRELS|P[DIW]S|P[a-z\d-].*|d|代名詞.*",
    "NOUN": r"NN.*|NOM|N[a-z].*|[Nn]|名詞.*",
    "AUX": r"MD|VM0|V[AM]\(?(FIN|INF|IMP|PP)\)?|助動詞.*",
    "VERB": r"V.*|INFN|PRT[FS]|GRND|v|動詞.*",
    "ADV": r"RB[RS]?|WRB|AV[0Q]|ADVB|PROAV|PWAV|R[RGLT].?|D[bg].*|[Rra]|副詞.*",
    "DET": r"[PW]?DT0?|AT[01]?|ART|P[A-Z]*AT|連体詞.*",
    "ADJ": r"JJ.?|AJ.|ADJ.*|ORD|COMP|AA.*|A[a-z].*|[AJj]|形容詞.*|形状詞.*",
    "SCONJ": r"IN/that|CJ[ST]|KOU[IS]|CS.?",
    "CCONJ": r"CCB?|CJC|KON|KOKOM|CONJ|c|接続詞.*",
    "ADP": r"IN|II|RP|AVP|PREP|APP.*|APZR|i|助詞.*",
    "PART": r"TO0?|POS|XX0?|PTK.*|PRCL",
    "INTJ": r"UH|ITJ|感動詞.*",
}


@lru_cache(maxsize=4096)
def universal(tag: str) -> str:
    """UNKNOWN for a tag of another set, and "" for none."""
    if tag.upper() in ("", *UNIVERSAL_TAGS):
        return tag.upper()
    return next((name for name, pattern in _PATTERNS.items() if re.fullmatch(pattern, tag)), UNKNOWN)
