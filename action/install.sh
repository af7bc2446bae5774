#!/usr/bin/env bash
# Sets the output `binary`: the one given, a release that matches its digest, or a build of this action.
set -euo pipefail
# shellcheck source=action/common.sh
source "$GITHUB_ACTION_PATH/action/common.sh"

release_file() {
  case "$RUNNER_OS $RUNNER_ARCH" in
    "Linux X64") echo skillcheck-x86_64-unknown-linux-musl ;;
    "Linux ARM64") echo skillcheck-aarch64-unknown-linux-musl ;;
    "macOS X64") echo skillcheck-x86_64-apple-darwin ;;
    "macOS ARM64") echo skillcheck-aarch64-apple-darwin ;;
    "Windows X64") echo skillcheck-x86_64-pc-windows-msvc.exe ;;
  esac
}

download() {
  local address="$GITHUB_SERVER_URL/${ACTION_REPOSITORY:-}/releases/download/$version/$1"
  curl --fail --silent --show-error --location --proto-redir =https --retry 3 --max-time 300 --output "$folder/$1" "$address"
}

digest() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$1" | cut -c 1-64
}

# A download that is missing can be replaced by a build. One that is wrong never is.
verify() {
  local wanted=${INPUT_SHA256:-} sum name
  if [[ -z $wanted ]]; then
    download SHA256SUMS || fail "release $version has no SHA256SUMS to check $file against"
    while read -r sum name; do
      if [[ ${name#\*} == "$file" ]]; then wanted=$sum; fi
    done <"$folder/SHA256SUMS"
  fi
  wanted=$(tr 'A-F' 'a-f' <<<"${wanted#sha256:}")
  [[ $(digest "$folder/$file") == "$wanted" ]] || fail "$file of release $version does not have the digest '$wanted'"
}

# Cargo obeys the configuration of its working folder, so that must not be the repository under audit.
build() {
  command -v cargo >/dev/null || fail "there is no release to download, and no cargo to build one with"
  (cd "$GITHUB_ACTION_PATH" && cargo install --locked --path . --root "$folder") || fail "skillcheck did not build"
}

if [[ -n ${INPUT_BINARY:-} ]]; then
  output binary "$INPUT_BINARY"
  exit
fi

folder=$(scratch_folder)
file=$(release_file)
version=${INPUT_VERSION:-${ACTION_REF:-}}
if [[ -n $file && $version =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.]+)?$ ]] && download "$file"; then
  verify
  chmod +x "$folder/$file"
  output binary "$folder/$file"
elif [[ -n ${INPUT_VERSION:-}${INPUT_SHA256:-} ]]; then
  fail "there is no release '$version' to download for $RUNNER_OS $RUNNER_ARCH"
else
  build
  output binary "$folder/bin/skillcheck"
fi
