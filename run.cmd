@echo off
rem The table on Windows. It sets up whatever is missing, and then runs `companion` with these words:
rem   .\run demo    the table with an on-screen box        .\run serve    the table for a real game
setlocal
set "root=%~dp0"
set "venv=%root%.venv"
set "python=%venv%\Scripts\python.exe"

if exist "%python%" goto install
set "found=py -3"
%found% -c "" >nul 2>&1 || set "found=python"
%found% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1
if errorlevel 1 (
  echo Tavern Companion needs Python 3.11 or later, from python.org. 1>&2
  exit /b 1
)
%found% -m venv "%venv%" || exit /b 1

:install
"%python%" -c "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:], shallow=False))" "%root%requirements\run.txt" "%venv%\installed-run" >nul 2>&1
if not errorlevel 1 goto run
echo Installing the libraries into .venv 1>&2
"%python%" -m pip install --quiet --disable-pip-version-check --no-compile --no-deps --require-hashes -r "%root%requirements\run.txt" || exit /b 1
"%python%" -m pip install --quiet --disable-pip-version-check --no-deps --editable "%root%." || exit /b 1
copy /y "%root%requirements\run.txt" "%venv%\installed-run" >nul

:run
for %%w in (demo serve hear) do if "%~1"=="%%w" "%python%" -m companion download --quiet hearing 1>&2
"%python%" -m companion %*
