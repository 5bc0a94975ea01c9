@echo off
rem Double-click this to run the bot. The first time, it installs into .venv and asks for the token.
pushd "%~dp0"
if not exist app.py echo Unzip the download first: right-click it and choose Extract All.& goto end
for %%P in (py python) do if not exist .venv\Scripts\pip.exe %%P -c "import sys, venv; sys.version_info < (3, 11) or venv.create('.venv', with_pip=True)" 2>nul
if not exist .venv\Scripts\pip.exe echo Install Python 3.11 or newer from https://www.python.org/downloads/ and try again.& goto end
echo Getting ready. The first time takes a few minutes.
.venv\Scripts\python.exe -m pip install --quiet --disable-pip-version-check -r requirements.txt && .venv\Scripts\python.exe app.py %*
:end
popd
pause
