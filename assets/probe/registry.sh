docker_type=application/vnd.docker.distribution.manifest oci_type=application/vnd.oci.image
manifest_types="$docker_type.v2+json, $docker_type.list.v2+json, $docker_type.v1+prettyjws, $oci_type.manifest.v1+json, $oci_type.index.v1+json"
carriage_return=$(printf '\r')

# ask_manifest URL: sets $status, $detail and $challenge from the last reply. Without one, $status is empty.
ask_manifest() {
  headers=$(request "$1" --head --header "Accept: $manifest_types" 2>&1)$newline
  status='' detail='' challenge=''
  while [ -n "$headers" ]; do
    line=${headers%%"$newline"*} headers=${headers#*"$newline"}
    line=${line%"$carriage_return"}
    value=${line#* }
    case ${line%% *} in
    HTTP/*) status=${value%% *} ;;
    [Cc]ontent-[Tt]ype:) detail=$value ;;
    [Ww][Ww][Ww]-[Aa]uthenticate:) challenge=$value ;;
    curl:) status='' detail=$value; return ;;
    esac
  done
}

parameter() { printf '%s\n' "$challenge" | sed -n "s/.*$1=\"\([^\"]*\)\".*/\1/p"; }

# log_in REPOSITORY USER:PASSWORD: answers the registry's challenge.
log_in() {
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
  fact image "$1" "$status" "$detail"
}
