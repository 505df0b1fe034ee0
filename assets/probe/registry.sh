docker_type=application/vnd.docker.distribution.manifest oci_type=application/vnd.oci.image
manifest_types="$docker_type.v2+json, $docker_type.list.v2+json, $docker_type.v1+prettyjws, $oci_type.manifest.v1+json, $oci_type.index.v1+json"
carriage_return=$(printf '\r')

# ask URL CURL_OPTION...: sets $reply. Docker trusts each CA in $certificates as well as the
# system's, where curl takes one in their place.
ask() {
  for authority in '' "$certificates"/*.crt; do
    [ -z "$authority" ] || [ -f "$authority" ] || continue
    reply=$(
      setting cacert "$authority"
      request "$@" 2>&1
    )
    case $? in 60 | 77) ;; *) return ;; esac
  done
}

# ask_manifest URL: sets $status, $detail and $challenge from the last reply. Without one, $status is empty.
ask_manifest() {
  ask "$1" --head --header "Accept: $manifest_types"
  headers=$reply$newline
  status='' detail='' challenge=''
  while [ -n "$headers" ]; do
    line=${headers%%"$newline"*} headers=${headers#*"$newline"}
    line=${line%"$carriage_return"}
    value=${line#* }
    case ${line%% *} in
    HTTP/*) status=${value%% *} ;;
    [Cc]ontent-[Tt]ype:) detail=$value ;;
    [Ww][Ww][Ww]-[Aa]uthenticate:) case $challenge in [Bb]earer*) ;; *) challenge=$value ;; esac ;;
    curl:) status='' detail=$value; return ;;
    esac
  done
}

# parameter NAME: its value in the challenge, where names have either case and quotes are optional.
parameter() {
  printf '%s\n' "$challenge" | awk -v name="$1" 'match(tolower($0), "[ ,]" name "=") {
    value = substr($0, RSTART + RLENGTH)
    if (sub(/^"/, "", value)) sub(/".*/, "", value); else sub(/[ ,].*/, "", value)
    print value
  }'
}

# log_in REPOSITORY USER:PASSWORD: answers the registry's challenge. It fails, with $status and
# $detail set, where the token service gives no verdict.
log_in() {
  anonymous=$settings
  setting user "$2"
  case $challenge in [Bb]earer*) ;; *) return 0 ;; esac
  service=$(parameter service)
  ask "$(parameter realm)" --get ${service:+--data-urlencode "service=$service"} --data-urlencode "scope=repository:$1:pull" --write-out '\n%{http_code}'
  settings=$anonymous
  case ${reply##*"$newline"} in
  000) status='' detail=${reply#*curl: } detail=${detail%%"$newline"*}; return 1 ;;
  429 | 5??) status=${reply##*"$newline"}; return 1 ;;
  esac
  token=$(printf '%s\n' "$reply" | sed -n 's|\\/|/|g; s/\\u003[dD]/=/g; s/.*"\(access_\)\{0,1\}token" *: *"\([^"]\{1,\}\)".*/\2/p' | head -1)
  setting header "${token:+Authorization: Bearer $token}"
}

# is_within NAME NETWORKS: whether one of the name's addresses is in one of the networks.
is_within() {
  addresses_of "$1" | awk -v networks="$2" '
    function block(address, bits) { split(address, o, "."); return int((((o[1] * 256 + o[2]) * 256 + o[3]) * 256 + o[4]) / 2 ^ (32 - bits)) }
    BEGIN { count = split(networks, word, "[ /]") }
    { for (i = 1; i < count; i += 2) if (block($1, word[i + 1]) == block(word[i], word[i + 1])) found = 1 }
    END { exit !found }'
}

# docker_settings: the proxy that Docker has been given on this host.
docker_settings() {
  [ -f /etc/sysconfig/docker ] || return
  while IFS='=' read -r name value; do
    value=${value#[\"\']}
    case $name in
    HTTPS_PROXY) docker_proxy=${value%[\"\']} ;;
    NO_PROXY) docker_no_proxy=${value%[\"\']} ;;
    esac
  done </etc/sysconfig/docker
}

# image KEY REGISTRY REPOSITORY TAG USER:PASSWORD PROXY INSECURE: asks as Docker would.
# INSECURE is that word, or the networks in which a registry is so.
image() {
  case $6 in
  direct) setting noproxy '*' ;;
  '')
    docker_settings
    setting proxy "$docker_proxy"
    setting noproxy "$docker_no_proxy"
    ;;
  *) setting proxy "$6" ;;
  esac
  certificates=/etc/docker/certs.d/$2
  for own in "$certificates"/*.cert; do
    [ -f "$own" ] || continue
    setting cert "$(printf %s "$own" | sed 's/:/\\:/g')" # to curl, a colon starts a passphrase
    setting key "${own%.cert}.key"
    break
  done
  insecure=$7
  case $7 in */*) is_within "${2%:*}" "$7" || insecure='' ;; esac
  [ -z "$insecure" ] || setting insecure
  url=https://$2/v2/$3/manifests/$4
  ask_manifest "$url"
  if [ -z "$status" ] && [ -n "$insecure" ]; then
    url=http://${url#https://}
    ask_manifest "$url"
  fi
  if [ "$status" = 401 ] && log_in "$3" "$5"; then
    ask_manifest "$url"
  fi
  fact image "$1" "$status" "$detail"
}
