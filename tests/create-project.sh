#!/bin/sh
# Copies projects/NAME to DIR as a git repository. If there is a projects/NAME.mbox, its commits follow the first.
set -eu

[ $# -eq 2 ] || { echo "usage: $0 NAME DIR" >&2; exit 2; }
source=$(cd "$(dirname "$0")/projects/$1" && pwd -P)

# The same commits on every machine, whatever its owner has configured.
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_AUTHOR_NAME=Example GIT_AUTHOR_EMAIL=dev@example.com GIT_AUTHOR_DATE=2025-01-06T09:00:00Z
export GIT_COMMITTER_NAME=Example GIT_COMMITTER_EMAIL=dev@example.com GIT_COMMITTER_DATE=2025-01-06T09:00:00Z

mkdir -p "$(dirname "$2")"
mkdir "$2"
cd "$2"
cp -R "$source/." .
version=$(sed -n 's|.*<revision>\(.*\)</revision>.*|\1|p' "$source/../../../pom.xml")
grep -rl @version@ . | while read -r file; do
    sed "s/@version@/$version/" "$source/$file" > "$file"
done
printf '%s\n' target/ build/ .gradle/ .kotlin/ ran.log > .gitignore
git init --quiet --initial-branch=main
git add .
git commit --quiet --message "Start the project"
if [ -f "$source.mbox" ]; then
    git am --quiet --committer-date-is-author-date "$source.mbox"
fi
