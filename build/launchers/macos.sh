#!/bin/sh
# Runs the command on the Node inside the app. A link to this file works too.
resources=$(dirname "$(readlink -f "$0")")
ELECTRON_RUN_AS_NODE=1 exec "$resources/../MacOS/DSH Repair Workbench" "$resources/app.asar/out/main/cli.js" "$@"
