system() {
  fact os "$ID" "$VERSION_ID" "$ID_LIKE" "${PRETTY_NAME:-$(uname -s)}"
  fact kernel "$(uname -r)" "$architecture"
  fact selinux "$(getenforce)"
  [ ! -e /run/ostree-booted ] || fact atomic
  for service in NetworkManager firewalld iptables; do
    ! is_active $service || fact service $service
  done
  for tool; do
    has "$tool" || fact missing "$tool"
  done
}

# python_of INTERPRETER...: the version of each that runs. One may have arguments.
python_of() {
  for interpreter; do
    version=$($interpreter -V 2>&1) && fact python "$interpreter" "${version#Python }"
  done
}

size() {
  awk -v OFS="$tab" '/^MemTotal:/ { print "memory", $2 } /^processor/ { n++ } END { print "processors", n + 0 }' /proc/meminfo /proc/cpuinfo
  for folder; do
    # Like upstream's check, this adds the file systems below the folder to its own.
    below=$(awk -v prefix="$folder/" '$1 ~ /^\// && index($2, prefix) == 1 { print $2 }' /proc/mounts)
    within 5 df -Pk "$folder" $below |
      awk -v folder="$folder" 'NR > 1 { free += $(NF - 2) } END { if (NR > 1) printf "disk\t%s\t%.0f\n", folder, free }'
  done
}

docker_storage() {
  place=/var/lib/docker
  [ -d $place ] || place=/var/lib
  type=$(stat -f -c %T $place)
  [ "$type" != xfs ] || ! xfs_info "$(df -P $place | awk 'END { print $NF }')" | grep -q ftype=0 || type=xfs-ftype-0
  grep -Eqs '^(DEVS|VG)=.' /etc/sysconfig/docker-storage-setup || fact docker-disk "$type"
  is_active docker || return
  within 8 docker info | sed -n "s/^ *\([^:]*\): */\1$tab/p" |
    grep -E '^(Storage Driver|Backing Filesystem|Supports d_type|Data loop file)' | facts docker
  within 8 docker images --format '{{.Repository}}:{{.Tag}}' | facts pulled
}

# device PATH: what is on a disk that is meant to be blank.
device() {
  [ -e "$1" ] || { fact device "$1" missing; return; }
  holds=$(blkid -p -o export "$1" | sed -n 's/^TYPE=//p; s/^PTTYPE=.*/a partition table/p' | head -1)
  if lsblk -nro MOUNTPOINT "$1" | grep -q .; then state=mounted; elif [ -n "$holds" ]; then state=used; else state=blank; fi
  fact device "$1" $state "$holds"
}

installed() {
  within 10 rpm -q --qf "%{NAME}$tab%{VERSION}-%{RELEASE}\n" "$@" | grep "$tab" | facts rpm
}

authority_of() { sed -n 's/.*certificate-authority-data"*: *//p' "$1"; }

# leftovers LOGIN_USER
leftovers() {
  for path in /etc/origin/master/master-config.yaml /etc/origin/node/node-config.yaml /etc/etcd/etcd.conf /var/lib/etcd/member; do
    [ ! -e $path ] || fact leftover $path
  done
  grep -Eos '"(short_|openshift_)?(version|image_tag)": *"v?3\.[0-9]+' /etc/ansible/facts.d/openshift.fact | sed 's/.*"v*//' | facts fact-version
  current=$(authority_of /etc/origin/master/admin.kubeconfig)
  getent passwd root "$1" | cut -d: -f6 | uniq | while IFS= read -r home; do
    config=$home/.kube/config
    [ -s "$config" ] || continue
    [ -e /etc/origin/master/admin.kubeconfig ] && case $(authority_of "$config") in *"$current"*) continue ;; esac
    fact stale-kubeconfig "$config"
  done
}
