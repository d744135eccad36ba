@echo off
rem Runs the command on the Node inside the app.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0DSH Repair Workbench.exe" "%~dp0resources\app.asar\out\main\cli.js" %*
exit /b %ERRORLEVEL%
