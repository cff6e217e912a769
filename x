#!/bin/sh
# Runs a package script, after fetching what is missing: Node 26, pnpm and the dependencies.
set -eu
root=$(cd "$(dirname "$0")" && pwd)
tools=$root/.toolchain
PATH=$tools/node/bin:$tools/npm-node/node_modules/.bin:$tools/pnpm/node_modules/.bin:$PATH
export PATH

[ $# -gt 0 ] || { echo "Usage: ./x <demo|test|check|bench|postern|...> [arguments]" >&2; exit 2; }

if [ "$(node -p 'parseInt(process.versions.node)' 2>/dev/null || echo 0)" -lt 26 ]; then
  echo "Fetching Node 26 into .toolchain" >&2
  if command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$tools/node" --channel conda-forge nodejs=26 >&2
  else
    npm install --silent --prefix "$tools/npm-node" --ignore-scripts=false node@26 >&2
  fi
  hash -r
fi

pnpm=$(sed -n 's/.*"packageManager": "\(.*\)".*/\1/p' "$root/package.json")
if [ ! -e "$tools/pnpm/$pnpm" ]; then
  npm install --silent --prefix "$tools/pnpm" "$pnpm" >&2
  touch "$tools/pnpm/$pnpm"
fi

if ! cmp -s "$root/pnpm-lock.yaml" "$root/node_modules/.installed-lock"; then
  pnpm --dir "$root" install --frozen-lockfile >&2
  cp "$root/pnpm-lock.yaml" "$root/node_modules/.installed-lock"
fi

export POSTERN_COMMAND="$0 postern"
# The dependencies are installed by now, and pnpm's own check would print to standard output.
exec pnpm --config.verify-deps-before-run=false --dir "$root" --silent run "$@"
