@echo off
rem Runs simdom from this checkout, setting it up first if need be.
setlocal DisableDelayedExpansion
call "%~dp0_environment.cmd"
if %errorlevel% neq 0 exit /b %errorlevel%
"%venv%\Scripts\simdom.exe" %*
exit /b %errorlevel%
