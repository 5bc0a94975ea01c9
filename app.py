"""Runs the bot from this folder, with no install but `pip install -r requirements.txt`. Panel hosts start this file.

`python app.py` asks for a token if it needs one, and connects. `python app.py COMMAND` is `twentynine COMMAND`.
"""

import os
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - a panel's default is often older
        sys.exit("Twenty-Nine needs Python 3.11 or newer. On a panel, choose a newer image under Startup.")

    from bot import ROOT, kernel_build

    os.chdir(ROOT)  # so that it always finds the same .env and database
    kernel_build.provide()

    from bot.cli import main

    sys.argv[1:] = sys.argv[1:] or ["run", "--or-setup"]
    main()
