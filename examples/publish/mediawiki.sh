#!/bin/bash
# usage: mediawiki.sh REPORT_FOLDER PAGE_TITLE
# Replaces a MediaWiki page with report.wiki, and uploads its pictures.
#   MEDIAWIKI_API       https://wiki.example.org/w/api.php
#   MEDIAWIKI_USER      a name from Special:BotPasswords that may edit, upload and replace files
#   MEDIAWIKI_PASSWORD
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

report=${1:?give the folder of the report} title=${2:?give the title of the page}
: "${MEDIAWIKI_API:?}" "${MEDIAWIKI_USER:?}" "${MEDIAWIKI_PASSWORD:?}"
need "$report/report.wiki" mediawiki

# The wiki refuses with status 200.
too_fast='.error.code | . == "ratelimited" or . == "maxlag" or . == "readonly"'

# usage: call WHAT CONFIRMATION CURL_OPTION...
call() {
    request "$@" -b "$scratch/cookies" -c "$scratch/cookies" -F format=json "$MEDIAWIKI_API"
}

log_in() {
    call "log in" .query.tokens.logintoken -F action=query -F meta=tokens -F type=login
    answer .query.tokens.logintoken >"$scratch/token"
    secret_input=$MEDIAWIKI_PASSWORD call "log in" '.login.result == "Success"' -F action=login \
        --form-string "lgname=$MEDIAWIKI_USER" -F 'lgpassword=<-' -F "lgtoken=<$scratch/token"
    call "log in" .query.tokens.csrftoken -F action=query -F meta=tokens
    answer .query.tokens.csrftoken >"$scratch/token"
}

# usage: upload PATH NAME
# Even an unchanged picture would count towards the account's limit of uploads.
upload() {
    local checksum
    checksum=$(sha1sum <"$1" | cut -c1-40)
    call "look up $2" .query.pages -F action=query -F prop=imageinfo -F iiprop=sha1 \
        -F "titles=File:$2"
    [[ $(answer '.query.pages[].imageinfo[0].sha1 // ""') != "$checksum" ]] || return 0
    call "upload $2" '.upload.result == "Success" or .error.code == "fileexists-no-change"' \
        -F action=upload -F assert=user -F "filename=$2" -F ignorewarnings=1 \
        -F "token=<$scratch/token" -F "$(file_field "$1" chart.png image/png)"
}

# The whole wiki shares one set of file names. With a digest of the title in them, tonight's page
# leaves the pictures of last night's page alone.
digest=$(printf %s "$title" | sha256sum | cut -c1-6)
picture='^\[\[File:([a-z0-9-]+)\.png'
sed -E "s/$picture/[[File:\1-$digest.png/" "$report/report.wiki" >"$scratch/page"
mapfile -t pictures < <(sed -nE "s/$picture.*/\1/p" "$report/report.wiki")

log_in
for name in "${pictures[@]}"; do
    upload "$report/charts/$name.png" "$name-$digest.png"
done
call "write the page" '.edit.result == "Success"' -F action=edit -F assert=user -F bot=1 \
    --form-string "title=$title" -F 'summary=Performance report' -F "text=<$scratch/page" \
    -F "token=<$scratch/token"
