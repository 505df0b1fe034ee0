# Settings reach curl on its standard input, where no other user can see a password.
settings=''

# setting NAME [VALUE]: adds one of curl's long options for the calls that follow.
setting() {
  case $#:$2 in
  1:) settings=$settings$1$newline ;;
  2:) ;;
  *[\"\\]*) settings="$settings$1 = \"$(printf %s "$2" | sed 's/["\\]/\\&/g')\"$newline" ;;
  *) settings="$settings$1 = \"$2\"$newline" ;;
  esac
}

# request URL CURL_OPTION...: always called in a subshell, so the URL does not stay in the settings.
request() {
  setting url "$1"
  shift
  printf %s "$settings" | curl -q --config - --silent --show-error --globoff --location --connect-timeout 6 --max-time 10 "$@"
}

# download URL CURL_OPTION...: sets $body, or fails and sets $trouble.
download() {
  body=$(request "$@" --fail 2>&1) && return
  trouble=${body#*curl: } trouble=${trouble%%"$newline"*}
  return 1
}
