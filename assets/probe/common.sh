# The probe is POSIX sh, changes nothing, and judges nothing. preflight appends calls to these
# functions, which run side by side. Each fact is one line, written at once: a key, then
# fields, with tabs between.
tab='	'
newline='
'

fact() {
  local_ifs=$IFS IFS=$tab
  printf '%s\n' "$*"
  IFS=$local_ifs
}

# facts KEY: a fact for each line of input.
facts() {
  while IFS= read -r line; do
    [ -z "$line" ] || fact "$1" "$line"
  done
}

has() { command -v "$1" >/dev/null 2>&1; }

# within SECONDS COMMAND...: so that one stuck daemon does not cost all the other facts.
# It is not for a command whose silence would read as a fault.
within() {
  if has timeout; then timeout "$@"; else shift; "$@"; fi
}

is_active() { systemctl is-active "$1" >/dev/null 2>&1; }

ID='' ID_LIKE='' VERSION_ID='' PRETTY_NAME=''
[ ! -r /etc/os-release ] || . /etc/os-release
architecture=$(uname -m)
fact clock "$(date +%s)"
fact user "$(id -u)"
