"""Run a command for as long as standard input stays open, which is as long as the build lives.

A build that is killed outright cannot clean up, but its end of the pipe closes. This process leads its own
group, which holds Snakemake and its local jobs. The first argument is a lock, for which the next build waits.
"""

import os
import select
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from wordregions.files import lock

CANCEL_SECONDS = 5  # for Snakemake to cancel its jobs on the cluster

signal.signal(signal.SIGINT, lambda *_: None)  # a handler, unlike SIG_IGN, is not inherited
with lock(Path(sys.argv[1])):
    child = subprocess.Popen(sys.argv[2:], stdin=subprocess.DEVNULL)
    while child.poll() is None:
        if select.select([sys.stdin], [], [], 0.2)[0]:
            os.killpg(0, signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                child.wait(CANCEL_SECONDS)
            os.killpg(0, signal.SIGKILL)
sys.exit(child.returncode)
