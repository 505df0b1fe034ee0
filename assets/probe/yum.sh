# yum_settings: what /etc/yum.conf says for every repository.
yum_settings() {
  eval "$(awk '/^\[/ { main = /^\[main\]/ } main' /etc/yum.conf | as_assignments)"
}

# as_assignments [CALL]: turns yum's format into quoted repo_KEY assignments, with CALL after each section.
as_assignments() {
  awk -v call="$1" -v q="'" '
    function quoted(text) { gsub(q, q "\"" q "\"" q, text); return q text q }
    function finish() { if (open) print call " ) &"; open = 0 }
    { sub(/\r$/, "") }
    /^[ \t]*([#;]|$)/ { next }
    /^\[/ {
      finish(); key = ""; sub(/^\[/, ""); sub(/\].*/, "")
      if (call != "") { open = 1; print "( repo_id=" quoted($0) }
      next
    }
    /^[ \t]/ { if (key == "baseurl") print "repo_baseurl=$repo_baseurl" quoted($0); next }
    {
      key = $0; sub(/[ \t]*[=:].*/, "", key); sub(/^[^=:]*[=:][ \t]*/, ""); sub(/[ \t]+$/, "")
      if (key ~ /^(baseurl|mirrorlist|metalink|enabled|skip_if_unavailable|username|password|proxy|proxy_username|proxy_password|sslverify|sslcacert|sslclientcert|sslclientkey)$/)
        print "repo_" key "=" quoted($0)
    }
    END { finish() }'
}

is_off() { case $1 in 0 | [Nn][Oo] | [Ff][Aa][Ll][Ss][Ee] | [Oo][Ff][Ff]) ;; *) return 1 ;; esac; }

with_yum_variables() {
  case $1 in *\$*) ;; *) printf '%s\n' "$1"; return ;; esac
  releasever=${VERSION_ID%%.*}
  [ "$ID" != rhel ] || releasever=${releasever}Server
  script=''
  for file in /etc/yum/vars/*; do
    [ -f "$file" ] || continue
    read -r value <"$file"
    script="${script}s|\\\$${file##*/}|$value|g;"
  done
  printf '%s\n' "$1" | sed "${script}s|\\\$releasever|$releasever|g; s|\\\$basearch|$architecture|g; s|\\\$arch|$architecture|g; s|\\\$infra|stock|g"
}

like_yum() {
  case $repo_proxy in _none_) setting noproxy '*' ;; *) setting proxy "$repo_proxy" ;; esac
  setting proxy-user "${repo_proxy_username:+$repo_proxy_username:$repo_proxy_password}"
  setting user "${repo_username:+$repo_username:$repo_password}"
  setting cacert "$repo_sslcacert"
  setting cert "$repo_sslclientcert"
  setting key "$repo_sslclientkey"
  ! is_off "$repo_sslverify" || setting insecure
}

# offers URL: lists the packages named like $packages, from the repomd.xml in $body.
offers() {
  location=$(printf %s "$body" | tr '<' '\n' | sed -n '/^data type="primary"/,/^\/data/ s/^location.* href="\([^"]*\)".*/\1/p')
  case $location in *.gz) unpack='gzip -dc' ;; *.bz2) unpack='bzip2 -dc' ;; *.xz) unpack='xz -dc' ;; *.xml) unpack=cat ;; *) return ;; esac
  { request "$1/$location" --fail | $unpack && echo '<complete>'; } | tr '<' '\n' |
    awk -v OFS="$tab" -v repo="$repo_id" -v wanted="$packages" '
      function attribute(key) { return match($0, " " key "=\"[^\"]*") ? substr($0, RSTART + 6, RLENGTH - 6) : "" }
      /^name>/ { name = substr($0, 6) }
      /^version / && index(name, wanted) == 1 { print "offer", name, attribute("ver"), attribute("rel"), repo; fflush() }
      /^complete>/ { print "listed", repo }'
}

# repository: tries the one that the repo_ variables describe.
repository() {
  is_off "$repo_enabled" && return
  like_yum
  trouble='' list=${repo_metalink:-$repo_mirrorlist}
  [ -z "$list" ] || list=$(with_yum_variables "$list")
  mirrors=$(with_yum_variables "$repo_baseurl" | tr , ' ')
  set -- $mirrors
  address=${list:-$1}
  if [ -n "$list" ] && download "$list"; then
    mirrors="$mirrors $(printf '%s\n' "$body" | sed -n 's|^ *<url[^>]*>\(http.*\)/repodata/repomd.xml<.*|\1|p; /^http/p' | head -2)"
  fi
  trouble=${trouble:-'it names no address'}
  for mirror in $mirrors; do
    download "${mirror%/}/repodata/repomd.xml" || continue
    case $body in *'<repomd'*) trouble=''; break ;; *) trouble='what answers is not a yum repository' ;; esac
  done
  is_off "${repo_skip_if_unavailable:-0}" && optional='' || optional=optional
  fact repository "$repo_id" "$repo_file" "$address" "$trouble" "$optional"
  [ -z "$trouble" ] && [ -n "$packages" ] || return
  # The distribution's own lists are large, and hold no OpenShift.
  case $repo_id in
  base | updates | extras | centosplus | epel* | fedora* | rhel-7-server-rpms | rhel-7-server-extras-rpms) fact listed "$repo_id" ;;
  *) offers "${mirror%/}" ;;
  esac
}

own_repositories() {
  for repo_file in /etc/yum.repos.d/*.repo; do
    [ ! -f "$repo_file" ] || eval "$(as_assignments repository <"$repo_file")"
  done
  wait
}

# answers KEY URL: asks for a file as yum would.
answers() {
  like_yum
  trouble=''
  download "$(with_yum_variables "$2")" --range 0-0 --output /dev/null
  fact answer "$1" "$trouble"
}

# vault_answers KEY URL: asks only where prepare.yml would move a repository there.
vault_answers() {
  case $2 in https://vault.centos.org/*) old='mirrorlist|mirror' ;; *) old='mirrorlist|mirror|vault' ;; esac
  ! grep -Eqs "^(mirrorlist|baseurl) *=.*//($old)\.centos\.org" /etc/yum.repos.d/*.repo || answers "$@"
}
