#!/bin/sh
# Double-click this to run the bot. The first time, it installs into .venv and asks for the token.
cd "$(dirname "$0")" || exit
fail() { echo "$1 Press Enter to close."; read -r _; exit 1; }
for python in python3 python3.14 python3.13 python3.12 python3.11; do
    [ -x .venv/bin/pip ] || $python -c 'import sys, venv; sys.version_info < (3, 11) or venv.create(".venv", symlinks=True, with_pip=True)' 2>/dev/null
done
[ -x .venv/bin/pip ] || fail "Install Python 3.11 or newer from https://www.python.org/downloads/ and try again."
echo "Getting ready. The first time takes a few minutes."
.venv/bin/python -m pip install --quiet --disable-pip-version-check -r requirements.txt || fail "The install failed."
export SSL_CERT_FILE="${SSL_CERT_FILE:-/etc/ssl/cert.pem}"  # the Python from python.org has no certificates of its own
.venv/bin/python app.py "$@" || fail "The bot has stopped."
