#!/usr/bin/env bash
# Runs a command with QUORATE_TEST_POSTGRES naming a throwaway PostgreSQL server that has pgvector.
# The server comes from conda-forge, unless POSTGRES_BIN names a folder that has one. It opens no port.
set -euo pipefail

folder="$(mktemp -d)"
chmod 755 "$folder"
bin="${POSTGRES_BIN:-$folder/install/bin}"

# PostgreSQL refuses to run as root.
as=()
if [[ "$(id -u)" == 0 ]]; then as=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups); fi
server() { (cd "$folder" && "${as[@]}" "$bin/$1" "${@:2}" >&2); }

finish() {
  if [[ -f "$folder/run/data/postmaster.pid" ]]; then server pg_ctl stop -s -m immediate -D run/data; fi
  rm -rf "$folder"
}
trap finish EXIT

if [[ -z "${POSTGRES_BIN:-}" ]]; then
  micromamba create -q -y --always-copy -p "$folder/install" -c conda-forge postgresql pgvector >&2
fi
mkdir -m 700 "$folder/run"
if [[ "$(id -u)" == 0 ]]; then chown nobody "$folder/run"; fi

server initdb -D run/data -U postgres -A trust -E UTF8 --no-locale --no-sync --no-instructions 2>/dev/null
server pg_ctl start -s -w -D run/data -l run/log \
  -o "-c listen_addresses= -c unix_socket_directories=$folder/run -c fsync=off -c max_connections=500"

QUORATE_TEST_POSTGRES="postgres://postgres@localhost/postgres?host=$folder/run" "$@"
