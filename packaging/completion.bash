# Bash completion for nimprove. Commands, flags and their choices are read from the program's own help.
_nimprove() {
  local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} help choices='' each
  if [ "$COMP_CWORD" = 1 ]; then
    choices="--help --version $("$program" --help 2>/dev/null | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
  else
    help=$("$program" "$command" --help 2>/dev/null)
    if [[ $word = -* ]]; then
      choices="--help $(sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help")"
    elif [ "$previous" = --only ]; then
      for each in "${COMP_WORDS[@]:2}"; do
        [ ! -f "$each" ] || choices+=" $(sed -nE 's/^(theorem|claim|refuted) +([A-Za-z0-9_]+).*/\2/p' "$each")"
      done
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
      choices=$(sed -n "s/^  $previous [^ ]*{\([a-z0-9,]*\)}.*/\1/p" <<<"$help" | tr , ' ')
    elif [ "$COMP_CWORD" = 2 ] && [[ $command =~ ^(seq|period|plot)$ && -n $word ]]; then
      choices='squares cubes triangular primes fibonacci factorials moser_de_bruijn nim'
    fi
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _nimprove nimprove
