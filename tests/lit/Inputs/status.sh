#!/usr/bin/env bash
# status.sh N COMMAND...: succeeds if the command exits with N.
"${@:2}"
status=$?
((status == $1)) || {
  echo "exit status $status, not $1" >&2
  exit 1
}
