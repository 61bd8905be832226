#!/bin/bash
# usage: confluence.sh REPORT_FOLDER PAGE_ID
# Replaces the body of a Confluence page with report.confluence.xml, and attaches its pictures.
#   CONFLUENCE_URL    https://confluence.example.org, or https://example.atlassian.net/wiki
#   CONFLUENCE_TOKEN  a personal access token, or an API token
#   CONFLUENCE_USER   only in the cloud: the address of the token's owner
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

report=${1:?give the folder of the report}
page=${CONFLUENCE_URL:?}/rest/api/content/${2:?give the id of the page}
header=$(authorization "${CONFLUENCE_TOKEN:?}" "${CONFLUENCE_USER:-}")
body=$report/report.confluence.xml

current=$(request "$header" "$page?expand=version")

sed 's/<ri:attachment /\n&/g' "$body" | sed -nE 's/^<ri:attachment ri:filename="([^"]+)".*/\1/p' |
    while read -r name; do
        earlier=$(request "$header" "$page/child/attachment?filename=$name" |
            jq -r '.results[0].id // empty')
        request "$header" -H 'X-Atlassian-Token: no-check' -F minorEdit=true \
            -F "file=@-;filename=$name;type=image/png" \
            "$page/child/attachment${earlier:+/$earlier/data}" <"$report/charts/$name" >/dev/null
    done

jq --rawfile body "$body" '{id, type, title, version: {number: (.version.number + 1)},
        body: {storage: {value: $body, representation: "storage"}}}' <<<"$current" |
    request "$header" -X PUT -H 'Content-Type: application/json' --data-binary @- "$page" >/dev/null
