#!/bin/bash
# usage: git-wiki.sh REPORT_FOLDER WIKI_REPOSITORY PAGE
# Pushes report.md to a GitHub or GitLab wiki as PAGE.md, with its pictures in PAGE.charts/.
#   WIKI_TOKEN  for an https address; over ssh, git uses your key
#   WIKI_USER   only if the server minds whose token it is
set -euo pipefail

report=${1:?give the folder of the report} repository=${2:?give the address of the wiki}
page=${3:?give the name of the page}
if [[ ! $page =~ ^[A-Za-z0-9][A-Za-z0-9_-]*$ ]]; then
    echo "The name of the page may hold only letters, digits, - and _." >&2
    exit 2
fi
wiki=$(mktemp -d)
trap 'rm -rf "$wiki"' EXIT

# git runs the helper itself, which takes the token from the environment.
options=(-c user.name=perfolio -c user.email=perfolio@localhost)
# shellcheck disable=SC2016
[[ -z ${WIKI_TOKEN:-} ]] || options+=(-c credential.helper= -c \
    'credential.helper=!printf "username=%s\npassword=%s\n" "${WIKI_USER:-oauth2}" "$WIKI_TOKEN"; :')

git "${options[@]}" clone -q --depth 1 -- "$repository" "$wiki"
rm -rf "${wiki:?}/$page.charts"
mkdir "$wiki/$page.charts"
for picture in "$report"/charts/*.png; do
    if grep -qF "](charts/${picture##*/})" "$report/report.md"; then
        cp "$picture" "$wiki/$page.charts/"
    fi
done
sed -E "s|\]\(charts/([a-z0-9-]+\.png)\)|]($page.charts/\1)|g" "$report/report.md" >"$wiki/$page.md"

git -C "$wiki" add -A
if ! git -C "$wiki" diff --cached --quiet; then
    git "${options[@]}" -C "$wiki" commit -q -m "Update $page"
    git "${options[@]}" -C "$wiki" push -q origin HEAD
fi
