#!/bin/bash
# usage: gitlab-issue.sh REPORT_FOLDER PROJECT ISSUE_NUMBER
# If summary.json lists a finding that fails the job, comments with the summary of report.md and
# the PDF. PROJECT is a number, or a path such as group/project.
#   GITLAB_URL    https://gitlab.example.org
#   GITLAB_TOKEN  an access token with the scope "api"
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

report=${1:?give the folder of the report} path=${2:?give the project} issue=${3:?give the issue}
project=${GITLAB_URL:?}/api/v4/projects/${path//\//%2F}
header=$(authorization "${GITLAB_TOKEN:?}")

stop_unless_regression "$report"
summary=$(sed '/^---$/Q' "$report/report.md")
link=$(request "$header" -F "file=@-;filename=$(pdf_name "$report");type=application/pdf" \
    "$project/uploads" <"$report/report.pdf" | jq -er .markdown)
printf '%s\n\n%s\n' "$summary" "$link" |
    request "$header" --data-urlencode body@- "$project/issues/$issue/notes" >/dev/null
