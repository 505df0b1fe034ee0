# yum_settings: yum's variables, and what /etc/yum.conf says for every repository.
yum_settings() {
  releasever=${VERSION_ID%%.*}
  [ "$ID" != rhel ] || releasever=${releasever}Server
  yum_variables="releasever=$releasever${newline}basearch=$architecture${newline}arch=$architecture${newline}infra=stock"
  for file in /etc/yum/vars/*; do
    [ -f "$file" ] && [ ! -L "$file" ] || continue
    read -r value <"$file"
    yum_variables=$yum_variables$newline${file##*/}=$value
  done
  repo_reposdir='/etc/yum/repos.d /etc/yum.repos.d'
  eval "$(awk '/^\[/ { main = /^\[main\]/ } main' /etc/yum.conf | with_yum_variables | as_assignments)"
  # No repository inherits this one.
  repo_skip_if_unavailable=''
}

# with_yum_variables: fills in its input. A name is a whole word, in either case; an unknown one stays.
with_yum_variables() {
  VARIABLES=$yum_variables awk '
    BEGIN {
      count = split(ENVIRON["VARIABLES"], pairs, "\n")
      for (i = 1; i <= count; i++) { at = index(pairs[i], "="); values[substr(pairs[i], 1, at - 1)] = substr(pairs[i], at + 1) }
    }
    {
      for (rest = $0; match(rest, /\$[A-Za-z0-9_]+/); rest = substr(rest, RSTART + RLENGTH)) {
        name = tolower(substr(rest, RSTART + 1, RLENGTH - 1))
        printf "%s%s", substr(rest, 1, RSTART - 1), ((name in values) ? values[name] : substr(rest, RSTART, RLENGTH))
      }
      print rest
    }'
}

filled_in() { case $1 in *\$*) printf '%s\n' "$1" | with_yum_variables ;; *) printf '%s\n' "$1" ;; esac; }

# as_assignments [CALL]: turns yum's format into quoted repo_KEY assignments. With CALL, that follows
# each section which yum takes for a repository, and the others are left out.
as_assignments() {
  awk -v call="$1" -v q="'" '
    function quoted(text) { gsub(q, q "\"" q "\"" q, text); return q text q }
    function finish() { if (open) print call " ) &"; open = 0 }
    { sub(/\r$/, "") }
    /^[ \t]*([#;]|$)/ { next }
    /^[ \t]*\[/ {
      finish(); key = ""; sub(/^[ \t]*\[/, ""); sub(/\].*/, "")
      if (call != "" && /^[-A-Za-z0-9_.:]+$/ && !/^(main|installed)$/) { open = 1; print "( repo_id=" quoted($0) }
      next
    }
    call != "" && !open { next }
    /^[ \t]/ { if (key == "baseurl") print "repo_baseurl=$repo_baseurl" quoted($0); next }
    {
      key = tolower($0); sub(/[ \t]*[=:].*/, "", key); sub(/^[^=:]*[=:][ \t]*/, ""); sub(/[ \t]+(;.*)?$/, "")
      if (key ~ /^(reposdir|baseurl|mirrorlist|metalink|enabled|skip_if_unavailable|username|password|proxy|proxy_username|proxy_password|sslverify|sslcacert|sslclientcert|sslclientkey)$/)
        print "repo_" key "=" quoted($0)
    }
    END { finish() }'
}

# yum knows no other spellings, and passes over a repository that uses one.
is_on() { case $1 in 1 | [Yy][Ee][Ss] | [Tt][Rr][Uu][Ee]) ;; *) return 1 ;; esac; }

like_yum() {
  case $repo_proxy in _none_) setting noproxy '*' ;; *) setting proxy "$repo_proxy" ;; esac
  setting proxy-user "${repo_proxy_username:+$repo_proxy_username:$repo_proxy_password}"
  setting user "${repo_username:+$repo_username:$repo_password}"
  setting cacert "$repo_sslcacert"
  setting cert "$repo_sslclientcert"
  setting key "$repo_sslclientkey"
  is_on "${repo_sslverify:-1}" || setting insecure
}

# locations TYPES: the files of those types in the repomd.xml in $body.
locations() {
  printf %s "$body" | tr '<' '\n' | sed -En '/^data type="('"$1"')"/,/^\/data/ s/^location.* href="([^"]*)".*/\1/p'
}

# offers URL: lists the packages named like $packages, from the repomd.xml in $body.
offers() {
  location=$(locations primary)
  case $location in *.gz) unpack='gzip -dc' ;; *.bz2) unpack='bzip2 -dc' ;; *.xz) unpack='xz -dc' ;; *.xml) unpack=cat ;; *) return ;; esac
  { request "$1/$location" --fail | $unpack && echo '<complete>'; } | tr '<' '\n' |
    awk -v OFS="$tab" -v repo="$repo_id" -v wanted="$packages" -v machine="$architecture" '
      function attribute(key) { return match($0, " " key "=\"[^\"]*") ? substr($0, RSTART + 6, RLENGTH - 6) : "" }
      /^name>/ { name = substr($0, 6); fits = 1 }
      /^arch>/ { fits = $0 == "arch>noarch" || $0 == "arch>" machine }
      /^version / && fits && index(name, wanted) == 1 { print "offer", name, attribute("ver"), attribute("rel"), repo; fflush() }
      /^complete>/ { print "listed", repo }'
}

# repository: tries the one that the repo_ variables describe.
repository() {
  is_on "${repo_enabled:-1}" || return
  like_yum
  trouble='' list=${repo_metalink:-$repo_mirrorlist}
  mirrors=$(filled_in "$repo_baseurl" | tr , ' ')
  set -- $mirrors
  address=${list:-$1}
  if [ -n "$list" ] && download "$list"; then
    mirrors="$mirrors $(filled_in "$body" | tr -d '\r' | sed 's|^ *<url[^>]*>\(.*\)/repodata/repomd.xml<.*|\1|' | grep -E '^(https?|ftp|file)://')"
  fi
  trouble=${trouble:-'it names no address'}
  # yum tries every mirror, however long that takes.
  give_up=$(($(date +%s) + 11))
  for mirror in $mirrors; do
    [ "$(date +%s)" -le $give_up ] || break
    download "${mirror%/}/repodata/repomd.xml" || continue
    case $body in *'<repomd'*) trouble=''; break ;; *) trouble='what answers is not a yum repository' ;; esac
  done
  is_on "$repo_skip_if_unavailable" && optional=optional || optional=''
  for file in "$repo_sslcacert" "$repo_sslclientcert" "$repo_sslclientkey"; do
    # yum itself makes such a repository optional.
    [ -z "$file" ] || [ -r "$file" ] || optional=optional
  done
  fact repository "$repo_id" "$repo_file" "$address" "$trouble" "$optional"
  [ -z "$trouble" ] || return
  case $(locations 'primary|primary_db' | sed 's/.*\.//' | uniq) in zst) fact zstd "$repo_id" ;; esac
  [ -n "$packages" ] || return
  # The distribution's own lists are large, and hold no OpenShift.
  case $repo_id in
  base | updates | extras | centosplus | epel* | fedora* | rhel-7-server-rpms | rhel-7-server-extras-rpms) fact listed "$repo_id" ;;
  *) offers "${mirror%/}" ;;
  esac
}

own_repositories() {
  set -- /etc/yum.conf
  for folder in $(printf %s "$repo_reposdir" | tr , ' '); do
    set -- "$@" "$folder"/*.repo
  done
  for repo_file; do
    [ ! -f "$repo_file" ] || eval "$(with_yum_variables <"$repo_file" | as_assignments repository)"
  done
  wait
}

# answers KEY URL: asks for a file as yum would.
answers() {
  like_yum
  trouble=''
  download "$(filled_in "$2")" --range 0-0 --output /dev/null
  fact answer "$1" "$trouble"
}

# vault_answers KEY URL: asks only where prepare.yml would move a repository there.
vault_answers() {
  case $2 in https://vault.centos.org/*) old='mirrorlist|mirror' ;; *) old='mirrorlist|mirror|vault' ;; esac
  ! grep -Eqs "^(mirrorlist|baseurl) *=.*//($old)\.centos\.org" /etc/yum.repos.d/*.repo || answers "$@"
}
