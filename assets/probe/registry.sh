docker_type=application/vnd.docker.distribution.manifest oci_type=application/vnd.oci.image
manifest_types="$docker_type.v2+json, $docker_type.list.v2+json, $docker_type.v1+prettyjws, $oci_type.manifest.v1+json, $oci_type.index.v1+json"

# ask_manifest URL: sets $headers, and $status to the last HTTP status or to nothing.
ask_manifest() {
  headers=$(request "$1" --head --header "Accept: $manifest_types" 2>&1 | tr -d '\r')
  status=$(printf '%s\n' "$headers" | awk '/^HTTP\// { status = $2 } /^curl: / { status = ""; exit } END { print status }')
}

header() { printf '%s\n' "$headers" | awk -v name="$1:" 'tolower($1) == name { $1 = ""; value = substr($0, 2) } END { print value }'; }

parameter() { printf '%s\n' "$challenge" | sed -n "s/.*$1=\"\([^\"]*\)\".*/\1/p"; }

# log_in REPOSITORY USER:PASSWORD: answers the registry's challenge.
log_in() {
  challenge=$(header www-authenticate)
  case $challenge in
  [Bb]earer*)
    token=$(
      setting user "$2"
      request "$(parameter realm)" --get --data-urlencode "service=$(parameter service)" --data-urlencode "scope=repository:$1:pull" |
        sed -n 's/.*"\(access_\)\{0,1\}token" *: *"\([^"]*\)".*/\2/p' | head -1
    )
    setting header "${token:+Authorization: Bearer $token}"
    ;;
  *) setting user "$2" ;;
  esac
}

docker_setting() { sed -n "s/^$1=[\"']*\([^\"']*\).*/\1/p" /etc/sysconfig/docker | tail -1; }

# image KEY REGISTRY REPOSITORY TAG USER:PASSWORD PROXY INSECURE: asks as Docker would.
image() {
  case $6 in
  direct) setting noproxy '*' ;;
  '')
    setting proxy "$(docker_setting HTTPS_PROXY)"
    setting noproxy "$(docker_setting NO_PROXY)"
    ;;
  *) setting proxy "$6" ;;
  esac
  for authority in "/etc/docker/certs.d/$2"/*.crt; do
    [ ! -f "$authority" ] || setting cacert "$authority"
  done
  [ -z "$7" ] || setting insecure
  url=https://$2/v2/$3/manifests/$4
  ask_manifest "$url"
  if [ -z "$status" ] && [ -n "$7" ]; then
    url=http://${url#https://}
    ask_manifest "$url"
  fi
  if [ "$status" = 401 ]; then
    log_in "$3" "$5"
    ask_manifest "$url"
  fi
  if [ -n "$status" ]; then detail=$(header content-type); else detail=${headers#*curl: }; fi
  fact image "$1" "$status" "${detail%%"$newline"*}"
}
