"""The process that draws for a busy bot: a pickled job in, its picture or None out. It ends when its input does."""

import pickle
import signal
import sys
from contextlib import suppress

if __name__ == "__main__":
    for sent_to_all in (signal.SIGINT, signal.SIGTERM):  # the bot may want a last picture as it stops
        signal.signal(sent_to_all, signal.SIG_IGN)
    while True:
        job, picture = pickle.load(sys.stdin.buffer), None
        with suppress(Exception):  # the bot then tries for itself, and logs the fault
            picture = job()
        pickle.dump(picture, sys.stdout.buffer)
        sys.stdout.buffer.flush()
