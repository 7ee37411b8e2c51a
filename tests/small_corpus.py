"""A small corpus, and the command line run on it."""

import os
import subprocess
import sys
from itertools import islice

from wordregions.corpus.formats.readers import read_documents
from wordregions.corpus.text.splitting import split_sentences
from wordregions.experiment.data.sources import SAMPLE_CORPUS

TINY = "google/bert_uncased_L-2_H-128_A-2"
HOSTILE = [
    "=SUM(1) is what the café wrote on 50% & more of its bills.",
    'The café said </script><script>window.hacked=1</script><img src=x onerror="window.hacked=1"> twice.',
    '"Tea; milk, 😀 sugar" is on the Café menu <script> every day.',
]
# Eight banks that hold money, then six beside water.
BANKS = [
    "She opened a savings account at the bank on Monday.",
    "The bank raised its interest rates on home loans.",
    "He deposited the cheque at his local bank.",
    "The bank refused to lend the firm more money.",
    "Customers queued outside the bank to withdraw their cash.",
    "A large bank was fined for hiding its losses from investors.",
    "I owe the bank two thousand pounds.",
    "The bank charges a fee for each credit card.",
    "We sat on the bank of the river and fished.",
    "Willows grow along the muddy bank of the stream.",
    "The boat drifted toward the far bank of the canal.",
    "Otters had dug a hole in the steep river bank.",
    "The town lies on the north bank of the Thames.",
    "He swam to the opposite bank and climbed out of the water.",
]


def lines(packaged, articles=2):
    found = islice(read_documents(packaged(SAMPLE_CORPUS)), articles)
    return [*(sentence for each in found for sentence, _ in split_sentences(each, min_words=4)), *HOSTILE]


def wordregions(*arguments, cwd, succeeds=True, **environment):
    """Its standard output and error. No input ends in a traceback."""
    done = subprocess.run(
        [sys.executable, "-m", "wordregions", *map(str, arguments)],
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in environment.items()},
        capture_output=True,
        text=True,
    )
    assert (done.returncode == 0) == succeeds and "Traceback" not in done.stderr, done.stderr[-3000:]
    return done.stdout, done.stderr
