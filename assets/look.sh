# Prints what could explain a failure or a long wait on this host, and changes nothing.
# The caller sets role, api_name and api_port. Signatures match the lines that begin "seen:".
PATH=$PATH:/usr/local/bin:/usr/sbin:/sbin
LC_ALL=C
export PATH LC_ALL
master=/etc/origin/master

seen() { echo "seen: $*"; }
has() { command -v "$1" >/dev/null 2>&1; }
briefly() { has "$1" && timeout 6 "$@" </dev/null 2>&1; }
addresses() { briefly getent ahostsv4 "$1" | awk '/^[0-9]/ && !known[$1]++ { print $1 }'; }

names() {
  name=$(hostname)
  own=$(addresses "$name")
  etcd=$(sed -n 's|^ETCD_LISTEN_CLIENT_URLS=https://\([0-9.]*\):.*|\1|p' /etc/etcd/etcd.conf 2>/dev/null)
  case $own in
  '') seen "the host name $name does not resolve" ;;
  127.*) [ "$role" = master ] && seen "the host name resolves to loopback: $name is $own" ;;
  *) [ "${etcd:-0.0.0.0}" = 0.0.0.0 ] || echo "$own" | grep -qxF "$etcd" ||
    seen "etcd listens on another address than the host's name has: $etcd, while $name is $own" ;;
  esac
  for domain in $(awk '$1 == "search" { $1 = ""; print }' /etc/resolv.conf); do
    case $domain in *cluster.local) continue ;; esac
    [ -z "$(addresses "no-such-name-$$.$domain.")" ] || seen "a search domain has a wildcard record: $domain"
  done
  [ -z "$api_name" ] || [ -n "$(addresses "$api_name")" ] || seen "the API name does not resolve: $api_name"
}

machine() {
  df -P /var /var/lib/docker 2>/dev/null | awk '$5 + 0 >= 99 { print "seen: a disk is full: " $6 }'
  briefly systemctl is-active NetworkManager >/dev/null || seen "NetworkManager is not active"
  briefly systemctl is-active docker >/dev/null || briefly systemctl is-active crio >/dev/null || seen "no container runtime is active"
  has skopeo || seen "skopeo is not installed"
  if [ -f /etc/origin/node/resolv.conf ] && ! grep -q '^nameserver' /etc/origin/node/resolv.conf; then
    seen "/etc/origin/node/resolv.conf names no server"
  fi
  briefly journalctl -k --since=-30min --no-pager | grep 'Out of memory' | tail -n 3
}

authority() { sed -n 's/^ *certificate-authority-data: //p' "$1"; }

control_plane() {
  [ -r $master/master-config.yaml ] || return 0
  for file in master.etcd-ca.crt master.etcd-client.crt; do
    [ -e $master/$file ] || seen "missing etcd certificate $master/$file"
  done
  if [ -r /root/.kube/config ] && [ -r $master/admin.kubeconfig ]; then
    current=$(authority $master/admin.kubeconfig | head -n 1)
    [ -z "$current" ] || authority /root/.kube/config | grep -qxF "$current" || seen "/root/.kube/config trusts another CA than this cluster's"
  fi
  for component in api controllers etcd; do
    container=$(briefly docker ps -lq --filter "label=io.kubernetes.container.name=$component") &&
      [ -n "$container" ] && briefly docker logs --tail 40 "$container"
  done
}

# oc keeps a cache under HOME, where /dev/null lets it write none.
cluster() { HOME=/dev/null briefly oc "--config=$master/admin.kubeconfig" --request-timeout=4s "$@"; }

workloads() {
  [ -r $master/admin.kubeconfig ] && nodes=$(cluster get nodes --no-headers) || return 0
  echo "$nodes" | awk '$2 ~ /NotReady/ { print "seen: a node is NotReady: " $1 }'
  # Events outlive their cause, so only those of pods that are still not ready count.
  waiting=$(cluster get pods --all-namespaces --no-headers |
    awk '{ split($3, ready, "/") } ready[1] != ready[2] && $4 != "Completed" { print $2 }')
  [ -z "$waiting" ] || cluster get events --all-namespaces --no-headers | grep Warning | grep -F "$waiting" | tail -n 40
}

# A refused connection only means that the API is not up yet; a firewall drops it, or says "no route".
reach_api() {
  [ -n "$api_name" ] || return 0
  answer=$(briefly bash -c ': <"/dev/tcp/$1/$2"' - "$api_name" "$api_port")
  case $?:$answer in 124:* | *'No route to host'*) seen "this node cannot connect to the API at $api_name:$api_port" ;; esac
}

# Every node complains of its network until the playbooks start one; workloads tells whether it still does.
journal() {
  for product in origin atomic-openshift; do
    set -- "$@" -u $product-node -u $product-master -u $product-master-api -u $product-master-controllers
  done
  briefly journalctl --no-pager --since=-15min -n 600 -u etcd -u docker -u dnsmasq "$@" |
    grep -Ev ' I[0-9]{4} |cni config' | tail -n 150 | cut -c 1-700
}

names
machine
journal
if [ "$role" = master ]; then
  control_plane
  workloads
else
  reach_api
fi
exit 0
