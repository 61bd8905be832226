# shellcheck shell=bash
# What the upload scripts share.
#   PUBLISH_TIMEOUT  the seconds that one request may take (default 60)
#   PUBLISH_WAIT     the seconds for which one request is tried again (default 180)
shopt -s inherit_errexit

timeout=${PUBLISH_TIMEOUT:-60} patience=${PUBLISH_WAIT:-180} most_faults=4
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Secrets reach curl through pipes, because anyone can read a command line.
secret_header='' secret_input=''
# A jq filter that is true of an answer which has status 200 and means "slow down".
too_fast=false
# The status of the last answer; 000 if there was none.
status=''

say() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
}

fail() {
    say "$*"
    exit 1
}

[[ $timeout =~ ^[1-9][0-9]*$ && $patience =~ ^(0|[1-9][0-9]*)$ ]] ||
    fail "PUBLISH_TIMEOUT and PUBLISH_WAIT must be whole numbers of seconds"

# usage: need FILE OUTPUT
need() {
    [[ -s $1 ]] || fail "there is no $1; the job needs \"$2\" among its outputs"
}

# usage: authorize TOKEN [USER]
# Basic with a user, as Atlassian's cloud wants it, and bearer without.
authorize() {
    if [[ -n ${2:-} ]]; then
        secret_header="Authorization: Basic $(printf %s:%s "$2" "$1" | base64 -w0)"
    else
        secret_header="Authorization: Bearer $1"
    fi
}

# usage: answer JQ_FILTER
# Prints what the filter finds in the last answer. It fails if that is nothing, null or false, and
# if the answer is not one JSON value: an empty one, say, or a sign-in page.
answer() {
    jq -ej --slurp "if length == 1 then .[0] | ($1) // false else false end" "$scratch/answer" \
        2>/dev/null
}

# usage: answer_header NAME
answer_header() {
    tr -d '\r' <"$scratch/headers" | sed -n "s/^$1: *//Ip" | tail -n 1
}

describe_answer() {
    local start
    start=$(head -c 300 "$scratch/answer" | tr -s '[:cntrl:]' ' ')
    case $status in
    000) echo "no answer: $(<"$scratch/trouble")" ;;
    3??) echo "status $status, which redirects to $(answer_header location)" ;;
    *) echo "status $status: ${start:-an empty answer}" ;;
    esac
}

# Prints the seconds that the last answer's Retry-After asks for, or 0.
asked_pause() {
    local value moment
    value=$(answer_header retry-after)
    if [[ $value =~ ^[0-9]{1,9}$ ]]; then
        echo $((10#$value))
    elif [[ -n $value ]] && moment=$(date -d "$value" +%s 2>/dev/null); then
        echo $((moment - $(date +%s)))
    else
        echo 0
    fi
}

# usage: send CURL_OPTION...
# Sets status, and outcome to one of these:
#   answered  sending it again would change nothing
#   busy      the service asks us to slow down
#   unserved  it failed before the service acted on it
#   unknown   it failed, and the service may have acted on it
send() {
    local curl_status=0
    : >"$scratch/answer"
    : >"$scratch/headers"
    status=$(curl -sS --globoff --max-time "$timeout" -w '%{http_code}' -o "$scratch/answer" \
        -D "$scratch/headers" -H @<(printf '%s\n' 'Accept: application/json' "$secret_header") \
        "$@" 2>"$scratch/trouble" < <(printf %s "$secret_input")) || curl_status=$?
    ((curl_status == 0)) || status=000

    case $curl_status/$status in
    0/429) outcome=busy ;;
    0/503) if (($(asked_pause) > 0)); then outcome=busy; else outcome=unserved; fi ;;
    0/200) if answer "$too_fast" >/dev/null; then outcome=busy; else outcome=answered; fi ;;
    # No address, no connection, no TLS handshake.
    0/408 | [567]/* | 35/*) outcome=unserved ;;
    # A time-out or a broken connection.
    0/5?? | 1[68]/* | 28/* | 5[256]/* | 92/*) outcome=unknown ;;
    *) outcome=answered ;;
    esac
}

# usage: try_request [--once] WHAT CONFIRMATION CURL_OPTION...
# Succeeds only if the jq filter CONFIRMATION finds something in the answer. WHAT completes
# "cannot". With --once, a request that may have been acted on is not sent again.
try_request() {
    local is_repeatable=true deadline=$((SECONDS + patience)) faults=0 backoff=1 outcome pause
    if [[ $1 == --once ]]; then
        is_repeatable=false
        shift
    fi
    local what=$1 confirmation=$2
    shift 2

    while send "$@" && [[ $outcome != answered ]]; do
        if [[ $outcome == unknown && $is_repeatable == false ]]; then
            say "the request to $what may have arrived, so it is not sent again"
            return 1
        fi
        [[ $outcome == busy ]] || ((++faults < most_faults)) || return 1

        pause=$(asked_pause)
        pause=$((pause > backoff ? pause : backoff))
        if ((SECONDS + pause > deadline)); then
            say "another $pause s would exceed PUBLISH_WAIT, which is $patience s"
            return 1
        fi
        say "waiting $pause s to $what, after $(describe_answer)"
        sleep "$pause"
        backoff=$((backoff < 16 ? 2 * backoff : backoff))
    done
    [[ $status == 2?? ]] && answer "$confirmation" >/dev/null
}

# usage: fail_request WHAT
fail_request() {
    fail "cannot $1: the service did not confirm it; got $(describe_answer)"
}

# As try_request, but a failure ends the script.
request() {
    try_request "$@" && return
    [[ $1 != --once ]] || shift
    fail_request "$1"
}

# usage: file_field PATH NAME TYPE
# Prints the argument of curl's -F that uploads the file. The copy has a path that needs no quoting.
file_field() {
    cp -- "$1" "$scratch/upload"
    echo "file=@$scratch/upload;filename=$2;type=$3"
}
