#!/bin/bash
# usage: jira.sh REPORT_FOLDER ISSUE_KEY
# Comments if a finding that fails the job is new, with its PDF, or if one is resolved.
#   JIRA_URL    https://jira.example.org
#   JIRA_TOKEN  a personal access token, or an API token
#   JIRA_USER   only in the cloud: the address of the API token's owner
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/tickets.sh"

report=${1:?give the folder of the report}
issue=${JIRA_URL:?}
issue=${issue%/}/rest/api/2/issue/${2:?give the key of the issue}
authorize "${JIRA_TOKEN:?}" "${JIRA_USER:-}"

# Names stay text inside {noformat}, as long as none can end it.
describe() {
    echo '{noformat}'
    finding_as_text "$1" | sed -E 's/\{(noformat)/{ \1/Ig'
    echo '{noformat}'
}

attach() {
    request "attach $2" '.[0].id' -H 'X-Atlassian-Token: no-check' \
        -F "$(file_field "$1" "$2" application/pdf)" "$issue/attachments"
    echo "[^$2]"
}

read_news "$report"
write_comment "$report"
jq --raw-input --slurp '{body: .}' "$scratch/comment" >"$scratch/body"
request --once "add the comment" .id -H 'Content-Type: application/json' \
    --data-binary "@$scratch/body" "$issue/comment"
