#!/bin/bash
# usage: git-wiki.sh REPORT_FOLDER WIKI_REPOSITORY PAGE
# Pushes report.md to a GitHub or GitLab wiki as PAGE.md, with its pictures in PAGE.charts/.
#   WIKI_TOKEN  for an https address; over ssh, git uses your key
#   WIKI_USER   only if the server minds whose token it is
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

report=${1:?give the folder of the report} repository=${2:?give the address of the wiki}
page=${3:?give the name of the page}
[[ $page =~ ^[A-Za-z0-9][A-Za-z0-9_-]*$ ]] ||
    fail "the name of the page may hold only letters, digits, - and _"
need "$report/report.md" markdown
wiki=$scratch/wiki

# git runs the helper itself, which takes the token from the environment.
options=(-c user.name=perfolio -c user.email=perfolio@localhost)
# shellcheck disable=SC2016
[[ -z ${WIKI_TOKEN:-} ]] || options+=(-c credential.helper= -c \
    'credential.helper=!printf "username=%s\npassword=%s\n" "${WIKI_USER:-oauth2}" "$WIKI_TOKEN"; :')

timed_git() {
    GIT_TERMINAL_PROMPT=0 timeout "$timeout" git "${options[@]}" "$@" 2>"$scratch/trouble" && return
    (($? != 124)) || echo "no answer within $timeout s" >>"$scratch/trouble"
    return 1
}

stage_page() {
    rm -rf "${wiki:?}/$page.charts" "$wiki/$page.md"
    mkdir "$wiki/$page.charts"
    for picture in "$report"/charts/*.png; do
        if grep -qF "](charts/${picture##*/})" "$report/report.md"; then
            cp "$picture" "$wiki/$page.charts/"
        fi
    done
    sed -E "s|\]\(charts/([a-z0-9-]+\.png)\)|]($page.charts/\1)|g" "$report/report.md" \
        >"$wiki/$page.md"
    git -C "$wiki" add -A
}

# A push fails if another one came first, so each attempt starts from the wiki as it is by then.
# Losing such a race is no fault, since the wiki has moved on.
deadline=$((SECONDS + patience)) faults=0 base=''
while :; do
    rm -rf "$wiki"
    if timed_git clone -q --depth 1 -- "$repository" "$wiki"; then
        earlier_base=$base
        base=$(git -C "$wiki" rev-parse -q --verify HEAD || :)
        [[ $base == "$earlier_base" ]] || faults=0
        stage_page
        git -C "$wiki" diff --cached --quiet && exit
        git "${options[@]}" -C "$wiki" commit -q -m "Update $page"
        timed_git -C "$wiki" push -q origin HEAD && exit
    fi
    pause=$((++faults + RANDOM % 2))
    ((faults < most_faults && SECONDS + pause <= deadline)) ||
        fail "cannot push $page: $(<"$scratch/trouble")"
    say "waiting $pause s to push $page again"
    sleep "$pause"
done
