#!/bin/bash
# usage: mediawiki.sh REPORT_FOLDER PAGE_TITLE
# Replaces a MediaWiki page with report.wiki, and uploads its pictures.
#   MEDIAWIKI_API       https://wiki.example.org/w/api.php
#   MEDIAWIKI_USER      a name from Special:BotPasswords that may edit, upload and replace files
#   MEDIAWIKI_PASSWORD
set -euo pipefail
shopt -s inherit_errexit

report=${1:?give the folder of the report} title=${2:?give the title of the page}
: "${MEDIAWIKI_API:?}" "${MEDIAWIKI_USER:?}" "${MEDIAWIKI_PASSWORD:?}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# usage: call JQ_FILTER CURL_OPTION...
# Prints what the filter finds in the answer. The wiki refuses with status 200, so nothing found
# is the failure.
call() {
    local filter=$1 answer
    shift
    answer=$(curl -sS --fail -b "$scratch/cookies" -c "$scratch/cookies" -F format=json "$@" \
        "$MEDIAWIKI_API")
    jq -ej "$filter" <<<"$answer" || {
        echo "MediaWiki refused: $answer" >&2
        return 1
    }
}

call .query.tokens.logintoken -F action=query -F meta=tokens -F type=login >"$scratch/token"
printf %s "$MEDIAWIKI_PASSWORD" |
    call '.login.result == "Success"' -F action=login --form-string "lgname=$MEDIAWIKI_USER" \
        -F 'lgpassword=<-' -F "lgtoken=<$scratch/token" >/dev/null
call .query.tokens.csrftoken -F action=query -F meta=tokens >"$scratch/token"

# The whole wiki shares one set of file names. With a digest of the title in them, tonight's page
# leaves the pictures of last night's page alone.
digest=$(printf %s "$title" | sha256sum | cut -c1-6)
picture='^\[\[File:([a-z0-9-]+)\.png'
sed -E "s/$picture/[[File:\1-$digest.png/" "$report/report.wiki" >"$scratch/page"

sed -nE "s/$picture.*/\1/p" "$report/report.wiki" | while read -r name; do
    call '.upload.result == "Success" or .error.code == "fileexists-no-change"' \
        -F action=upload -F "filename=$name-$digest.png" -F ignorewarnings=1 \
        -F "token=<$scratch/token" -F 'file=@-;filename=chart.png' \
        <"$report/charts/$name.png" >/dev/null
done
call '.edit.result == "Success"' -F action=edit --form-string "title=$title" -F bot=1 \
    -F 'summary=Performance report' -F "text=<$scratch/page" -F "token=<$scratch/token" >/dev/null
