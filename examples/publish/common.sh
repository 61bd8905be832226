# shellcheck shell=bash
# What the scripts for Confluence, Jira and GitLab share.

# usage: authorization TOKEN [USER]
# Prints the header: basic with a user, as Atlassian's cloud wants it, and bearer without.
authorization() {
    if [[ -n ${2:-} ]]; then
        printf 'Authorization: Basic %s\n' "$(printf %s:%s "$2" "$1" | base64 -w0)"
    else
        printf 'Authorization: Bearer %s\n' "$1"
    fi
}

# usage: request HEADER CURL_OPTION...
# The header goes to curl through a pipe, because anyone can read a command line. Any answer but a
# success fails, a redirection to a login page too.
request() {
    local header=$1 answer
    shift
    answer=$(curl -sS -w '\n%{http_code}' -H @<(printf '%s\n' "$header") "$@") || return
    if [[ ${answer##*$'\n'} != 2?? ]]; then
        echo "The server refused with status ${answer##*$'\n'}: ${answer%$'\n'*}" >&2
        return 1
    fi
    printf '%s\n' "${answer%$'\n'*}"
}

# usage: stop_unless_regression REPORT_FOLDER
stop_unless_regression() {
    local fails
    fails=$(jq 'any(.findings[]; .fails)' "$1/summary.json")
    [[ $fails == true ]] || exit 0
}

# usage: pdf_name REPORT_FOLDER
pdf_name() {
    jq -r '"performance-\(.date).pdf"' "$1/summary.json"
}
