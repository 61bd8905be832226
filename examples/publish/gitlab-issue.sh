#!/bin/bash
# usage: gitlab-issue.sh REPORT_FOLDER PROJECT ISSUE_NUMBER
# Comments if a finding that fails the job is new, with its PDF, or if one is resolved. PROJECT is a
# number, or a path such as group/project.
#   GITLAB_URL    https://gitlab.example.org
#   GITLAB_TOKEN  an access token with the scope "api"
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/tickets.sh"

report=${1:?give the folder of the report} path=${2:?give the project} issue=${3:?give the issue}
project=${GITLAB_URL:?}
project=${project%/}/api/v4/projects/${path//\//%2F}
authorize "${GITLAB_TOKEN:?}"

# In a block of code, a name is neither a mention nor a quick action.
describe() {
    if [[ $(news ".findings[$1].state") == new && -s $2.md ]]; then
        cat "$2.md"
    else
        echo '```text'
        finding_as_text "$1" | sed 's/^ *```/\\&/'
        echo '```'
    fi
    echo
}

attach() {
    request "upload $2" .markdown -F "$(file_field "$1" "$2" application/pdf)" "$project/uploads"
    answer .markdown
    echo
}

read_news "$report"
write_comment "$report"
request --once "add the comment" .id --data-urlencode "body@$scratch/comment" \
    "$project/issues/$issue/notes"
