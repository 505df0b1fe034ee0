network() {
  ip -o -4 addr | awk '{ sub("/.*", "", $4); print $4 }' | facts address
  ip -o -4 route | awk -v OFS="$tab" '$2 == "dev" || $2 == "via" { for (i = 2; i < NF; i++) if ($i == "dev") print $1, $(i + 1) }' | facts route
  # Ansible finds the default interface the same way. No packet is sent.
  set -- $(ip -4 route get 203.0.113.1 | sed -n 's/.* dev \([^ ]*\).* src \([^ ]*\).*/\1 \2/p')
  fact default "$1" "$2"
  within 5 nmcli -t -f DEVICE,STATE device | grep -Fqx "$1:unmanaged" && fact unmanaged
  grep -Eis '^(NM_CONTROLLED|PEERDNS|DNS1)=' "/etc/sysconfig/network-scripts/ifcfg-$1" | tr -d "\"'" | tr = "$tab" | facts ifcfg
  ss -lntup | awk -v OFS="$tab" 'NR > 1 { split($7, user, "\""); print $1, $5, user[2] }' | facts listener
}

# Other sources, such as myhostname, answer on the host but not in its containers.
addresses_of() { within 8 getent -s 'files dns' ahostsv4 -- "$@"; }

# look_up NAME...: one getent for all, whose answers the address 0.0.0.0 keeps apart.
look_up() {
  names=$*
  for name; do
    set -- "$@" "$name" 0.0.0.0
    shift
  done
  addresses_of "$@" | awk -v names="$names" -v OFS="$tab" '
    BEGIN { split(names, name, " ") }
    $2 != "STREAM" { next }
    $1 == "0.0.0.0" { print name[++n], first; first = ""; next }
    first == "" { first = $1 }' | facts lookup
}

own_name() {
  name=$(uname -n)
  fact hostname "$name"
  fact machine-id "$(cat /etc/machine-id)"
  full=$(within 8 hostname -f)
  fact full-name "$full"
  look_up "$name" $full
}

resolver() {
  awk -v OFS="$tab" '$1 == "nameserver" { print $1, $2 }' /etc/resolv.conf
  for domain in $(awk '$1 == "search" || $1 == "domain" { $1 = ""; last = $0 } END { print last }' /etc/resolv.conf); do
    fact search "$domain" "$(addresses_of "originate-no-such-name.${domain%.}." | awk '{ print $1; exit }')" &
  done
  wait
}

# reach HOST PORT: nothing listens yet, so a refusal shows that the way is open.
reach() {
  has bash && has timeout || return
  answer=$(timeout 4 bash -c ': <>"/dev/tcp/$0/$1"' "$1" "$2" 2>&1)
  case $?:$answer in
  124:*) fact blocked "$1" "$2" dropped ;;
  *'No route to host'* | *'Permission denied'* | *unreachable*) fact blocked "$1" "$2" rejected ;;
  esac
}
