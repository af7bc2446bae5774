# shellcheck shell=bash
# What the action's steps share.

# Ends the step as skillcheck does when an audit cannot be done. The message can quote an input.
fail() {
  local message=${1//%/%25}
  message=${message//$'\r'/%0D}
  printf '::error title=skillcheck::%s\n' "${message//$'\n'/%0A}"
  exit 2
}

output() {
  [[ $2 != *[$'\r\n']* ]] || fail "the output $1 would hold a line break"
  printf '%s=%s\n' "$1" "$2" >>"$GITHUB_OUTPUT"
}

# A new folder outside the checkout, so that nothing in it is audited or can be planted by a change.
scratch_folder() {
  mktemp -d "${RUNNER_TEMP//\\//}/skillcheck.XXXXXX"
}
