#!/bin/bash
# usage: jira.sh REPORT_FOLDER ISSUE_KEY
# If summary.json lists a finding that fails the job, attaches the PDF and comments with the findings.
#   JIRA_URL    https://jira.example.org
#   JIRA_TOKEN  a personal access token, or an API token
#   JIRA_USER   only in the cloud: the address of the token's owner
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

report=${1:?give the folder of the report}
issue=${JIRA_URL:?}/rest/api/2/issue/${2:?give the key of the issue}
header=$(authorization "${JIRA_TOKEN:?}" "${JIRA_USER:-}")

stop_unless_regression "$report"
pdf=$(pdf_name "$report")
request "$header" -H 'X-Atlassian-Token: no-check' -F "file=@-;filename=$pdf;type=application/pdf" \
    "$issue/attachments" <"$report/report.pdf" >/dev/null

# Names stay text inside {noformat}, as long as none can end it. A comment holds 32,767 characters.
jq --arg pdf "$pdf" '[.title, (.findings[] | select(.fails) | "\(.outcome): \(.message)")]
        | join("\n")[:20000] | gsub("\\{(?<word>noformat)"; "{ \(.word)"; "i")
        | {body: "{noformat}\n\(.)\n{noformat}\n[^\($pdf)]"}' "$report/summary.json" |
    request "$header" -H 'Content-Type: application/json' --data-binary @- "$issue/comment" >/dev/null
