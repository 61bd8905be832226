# shellcheck shell=bash
# What the scripts for Jira and GitLab share.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

most_told=10

# usage: read_news REPORT_FOLDER
# Ends the script unless a finding that fails the job is new, or one is resolved. Otherwise it
# writes $scratch/news: the title, the date, the first of those findings, and how many are left out.
read_news() {
    need "$1/summary.json" json
    jq --argjson most "$most_told" '
        [(.findings[] | select(.fails and .state == "new")),
         (.findings[] | select(.state == "resolved"))] as $news
        | {title, date, findings: $news[:$most], left_out: ($news[$most:] | length)}' \
        "$1/summary.json" >"$scratch/news"
    [[ $(jq '.findings | length' "$scratch/news") != 0 ]] || exit 0
}

# usage: news JQ_FILTER
news() {
    jq -r "$1" "$scratch/news"
}

# usage: finding_as_text INDEX
# Prints two lines, which the caller must keep from being read as markup.
finding_as_text() {
    jq -r --argjson index "$1" '.findings[$index] | .headline as $headline
        | "\(.state | ascii_upcase): \($headline)", (.message | ltrimstr("\($headline) "))
        | gsub("[[:cntrl:]]"; " ")[:1200]' "$scratch/news"
}

# usage: write_comment REPORT_FOLDER
# Writes $scratch/comment. Each new finding brings its own PDF; the report's stands in for any that
# is missing or left out. The calling script defines two functions that print in its markup:
#   describe INDEX TICKET  the finding; TICKET is the path of its files without the extension
#   attach PATH NAME       a link to the PDF, which it uploads first
write_comment() {
    local report=$1 index state id date left_out needs_report=false
    date=$(news .date) left_out=$(news .left_out)

    news '.findings | to_entries[] | "\(.key) \(.value.state) \(.value.id)"' >"$scratch/told"
    {
        while read -r index state id; do
            describe "$index" "$report/tickets/$id"
            if [[ $state == new && -s $report/tickets/$id.pdf ]]; then
                attach "$report/tickets/$id.pdf" "performance-$date-$id.pdf"
            elif [[ $state == new ]]; then
                needs_report=true
            fi
            echo
        done <"$scratch/told"
        if ((left_out > 0)); then
            printf '%s more are new or resolved.\n\n' "$left_out"
        fi
        if [[ $needs_report == true ]]; then
            need "$report/report.pdf" tickets
        fi
        if [[ $needs_report == true || ($left_out != 0 && -s $report/report.pdf) ]]; then
            attach "$report/report.pdf" "performance-$date.pdf"
        fi
    } >"$scratch/comment"
}
