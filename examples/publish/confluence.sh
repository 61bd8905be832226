#!/bin/bash
# usage: confluence.sh REPORT_FOLDER PAGE_ID
# Replaces the body of a Confluence page with report.confluence.xml, and attaches its pictures.
#   CONFLUENCE_URL    https://confluence.example.org, https://example.atlassian.net/wiki or, for
#                     OAuth and service accounts, https://api.atlassian.com/ex/confluence/ID/wiki
#   CONFLUENCE_TOKEN  a personal access token, an API token or an OAuth token
#   CONFLUENCE_USER   only in the cloud: the address of the API token's owner
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

report=${1:?give the folder of the report} id=${2:?give the id of the page}
site=${CONFLUENCE_URL:?}
site=${site%/}
body=$report/report.confluence.xml
need "$body" confluence
authorize "${CONFLUENCE_TOKEN:?}" "${CONFLUENCE_USER:-}"

# Data Center has only version 1 of the API. The cloud has version 2 for all but uploads.
page_v1=$site/rest/api/content/$id page_v2=$site/api/v2/pages/$id

# Reads the page from $page into $scratch/page.
try_reading() {
    local query=''
    [[ $page == "$page_v2" ]] || query='?expand=version'
    try_request "read page $id" '.title and .version.number' "$page$query" &&
        cp "$scratch/answer" "$scratch/page"
}

# Sets $page. An address need not show whether it is the cloud's, but its answer does.
find_page() {
    local candidates=("$page_v1" "$page_v2")
    if [[ -n ${CONFLUENCE_USER:-} || $site =~ \.atlassian\.(net|com)(/|$) ]]; then
        candidates=("$page_v2" "$page_v1")
    fi
    for page in "${candidates[@]}"; do
        try_reading && return
        [[ $status == 404 || $status == 410 ]] || break
    done
    fail_request "read page $id"
}

# usage: stamp FILE
# What we write is commented with this, so that the next run can tell whether it has changed.
stamp() {
    echo "perfolio $(sha256sum <"$1" | cut -c1-16)"
}

# usage: attach NAME
attach() {
    local picture=$report/charts/$1 listing=$page/child/attachment comment known earlier
    comment=$(stamp "$picture")
    [[ $page == "$page_v1" ]] || listing=$page/attachments

    request "look up $1" '.results | arrays' "$listing?filename=$1"
    known=$(answer '.results[0] | .comment // .metadata.comment // .extensions.comment // ""')
    earlier=$(answer '.results[0].id // ""')
    [[ $known != "$comment" ]] || return 0
    request "attach $1" '.id // .results[0].id' -H 'X-Atlassian-Token: no-check' -F minorEdit=true \
        --form-string "comment=$comment" -F "$(file_field "$picture" "$1" image/png)" \
        "$page_v1/child/attachment${earlier:+/$earlier/data}"
}

# A conflict means that someone else has saved the page, or that our own first attempt did.
replace_body() {
    local message shape version
    message=$(stamp "$body")
    if [[ $page == "$page_v1" ]]; then
        shape='{type, body: {storage: .storage}}'
    else
        shape='{status: "current", body: .storage}'
    fi

    for _ in 1 2 3; do
        [[ $(jq -r .version.message "$scratch/page") != "$message" ]] || return 0
        version=$(jq '.version.number + 1' "$scratch/page")
        jq --rawfile body "$body" --arg message "$message" --argjson number "$version" '
            .storage = {value: $body, representation: "storage"}
            | {id, title, version: {number: $number, message: $message}} + '"$shape" \
            "$scratch/page" >"$scratch/body"
        try_request "write page $id" ".version.number == $version" -X PUT \
            -H 'Content-Type: application/json' --data-binary "@$scratch/body" "$page" && return
        [[ $status == 409 ]] || break
        try_reading || break
    done
    fail_request "write page $id, whose pictures are now newer than its text"
}

find_page
mapfile -t pictures < <(grep -o '<ri:attachment ri:filename="[^"]*' "$body" | cut -d '"' -f 2)
for name in "${pictures[@]}"; do
    attach "$name"
done
replace_body
