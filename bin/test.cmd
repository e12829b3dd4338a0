@echo off
rem Runs the tests, setting up first if need be. Arguments go to pytest.
setlocal DisableDelayedExpansion
call "%~dp0_environment.cmd" [dev]
if %errorlevel% neq 0 exit /b %errorlevel%
cd /d "%root%"
set OPENBLAS_NUM_THREADS=1
rem The tests read and write their files as UTF-8.
set PYTHONUTF8=1
"%venv%\Scripts\python.exe" -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal %*
exit /b %errorlevel%
