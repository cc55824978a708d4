# shellcheck shell=bash
# Completes loyd's commands, options and values, which it reads from the program's own help.

# The values of the option $2 in the help $1, where its meaning is a list: "a, b (remark) or c".
_loyd_values() {
  sed -nE "/^  ([^ ]*,)?$2[, ]/{/^ +[^ ].*  /!N;s/.*  //;p}" <<<"$1" |
    sed -E 's/ \([^)]*\)//g; s/;.*//; s/.*: //; s/,? or |, /\n/g' | grep -xE '[a-z][-:a-z0-9]*'
}

_loyd() {
  # Readline breaks words at ':' and '=', so they are taken afresh from the line.
  local words path=() word help choices
  read -ra words <<<"${COMP_LINE:0:COMP_POINT}."
  local typed=${words[-1]%.} option=${words[-2]}
  [[ $typed != --*=* ]] || option=${typed%%=*} typed=${typed#*=}
  help=$("$1" --help)
  for word in "${words[@]:1:${#words[@]}-2}"; do
    [[ $help == *Subcommands:*$'\n  '"$word"[\ ,]* ]] || break
    path+=("$word")
    help=$("$1" "${path[@]}" --help)
  done
  if [[ $typed == -* ]]; then
    choices=$(grep -oE '^  -[^ ]*' <<<"$help" | grep -oE -- '--[a-z][-a-z]*')
  elif [[ $option =~ ^--(algorithm|goal|heuristic|metric|moves|preset|puzzle|queue|schedule)$ ]]; then
    choices=$(_loyd_values "$help" "$option")
  else
    choices=$(sed -n '/^Subcommands:/,$s/^  \([a-z]\+\).*/\1/p' <<<"$help")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$typed")
  [[ $typed != *:* ]] || COMPREPLY=("${COMPREPLY[@]#"${typed%:*}":}")
}

complete -o default -F _loyd loyd
