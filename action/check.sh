#!/usr/bin/env bash
# Runs the check once, for the annotations, the summary, the outputs and SARIF.
# It records the exit code rather than failing, so that the upload still happens.
set -euo pipefail

caplint=$FOLDER/caplint
reports=$(mktemp -d "$RUNNER_TEMP/caplint.XXXXXX")
if ! cd -- "${INPUT_WORKING_DIRECTORY:-.}" 2>/dev/null; then
	echo "::error title=caplint::The working-directory does not exist."
	exit 2
fi

selection=()
[ -z "$INPUT_CONFIG" ] || selection+=("--config=$INPUT_CONFIG")
selection+=(--)
while IFS= read -r path; do
	path=${path%$'\r'}
	[ -z "$path" ] || selection+=("$path")
done <<<"$INPUT_PATHS"

# quoted prints a file of other people's text with the runner's commands turned off.
quoted() {
	local token
	token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
	echo "::stop-commands::$token"
	cat "$1"
	echo "::$token::"
}

# excuse adds a heading and caplint's own complaint, as indented code, to the summary.
excuse() {
	printf '### %s\n\n' "$1"
	head -n 100 "$2" | cut -c 1-1000 | sed 's/^/    /'
	echo
} >>"$GITHUB_STEP_SUMMARY"

if [ -n "$INPUT_BASE" ]; then
	# A checkout has only the commit being checked, unless it was asked for more.
	base=$INPUT_BASE
	if ! git rev-parse --verify --quiet --end-of-options "$base^{commit}" >/dev/null 2>&1; then
		fetch=(git fetch --quiet --no-tags)
		[ "$(git rev-parse --is-shallow-repository 2>/dev/null)" != true ] || fetch+=(--depth=1)
		wanted=${base#origin/}
		if git check-ref-format --allow-onelevel "$wanted" 2>/dev/null && GIT_TERMINAL_PROMPT=0 "${fetch[@]}" -- origin "$wanted" 2>/dev/null; then
			base=$(git rev-parse FETCH_HEAD)
		fi
	fi
	"$caplint" diff "--base=$base" --format=markdown "${selection[@]}" </dev/null >>"$GITHUB_STEP_SUMMARY" 2>"$reports/diff-error" ||
		excuse "The change in capacity is not known" "$reports/diff-error"
fi

code=0
"$caplint" check --format=github "--fail-on=${INPUT_FAIL_ON:-error}" \
	"--report=text=$reports/text" "--report=markdown=$reports/summary" "--report=env=$reports/outputs" "--report=sarif=$reports/caplint.sarif" \
	"${selection[@]}" </dev/null 2>"$reports/error" || code=$?

if [ -f "$reports/outputs" ]; then
	quoted "$reports/text"
	cat "$reports/summary" >>"$GITHUB_STEP_SUMMARY"
	{
		cat "$reports/outputs"
		echo "sarif=$reports/caplint.sarif"
		echo "repository=$( (git rev-parse --show-toplevel 2>/dev/null || pwd) | head -n 1)"
		# Code scanning keeps one set of alerts for each category, so each selection has its own.
		echo "category=caplint-$(printf '%s\n' "$INPUT_WORKING_DIRECTORY" "${selection[@]}" | cksum | cut -d ' ' -f 1)"
	} >>"$GITHUB_OUTPUT"
else
	quoted "$reports/error"
	echo "::error title=caplint::The check could not be done. The log and the summary say why."
	excuse "caplint could not check" "$reports/error"
fi
echo "code=$code" >>"$GITHUB_OUTPUT"
