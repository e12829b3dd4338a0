@echo off
rem Called by the scripts beside it, with any extras. It sets up .venv if need be.
set "root=%~dp0.."
set "venv=%root%\.venv"
set PYTHONDONTWRITEBYTECODE=
if exist "%venv%\Scripts\pip.exe" set "PYTHON=%venv%\Scripts\python.exe"
rem The installer from python.org puts only py on the path. Others give only python.
if not defined PYTHON for %%p in (py.exe) do if not "%%~$PATH:p" == "" set "PYTHON=py"
if not defined PYTHON set "PYTHON=python"
"%PYTHON%" "%root%\bin\_prepare.py" %1
if %errorlevel% == 9009 echo simdom needs Python 3.11 or later: install it from python.org, or set PYTHON to one. 1>&2
exit /b %errorlevel%
