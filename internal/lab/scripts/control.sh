# The control side's first process. Usage: control.sh GATEWAY
gateway=$1 home=$LAB/home

chmod 755 "$LAB"
chmod +x "$LAB"/standins/bin/*
mkdir -p "$home"/{.ssh,.ansible/plugins/modules} "$LAB"/{disk,cluster/nodes}
chmod 700 "$home/.ssh"
ssh-keygen -q -t ed25519 -N '' -C lab -f "$home/.ssh/id_ed25519"
ssh-keygen -q -t ed25519 -N '' -C lab -f "$LAB/host_key"
echo "* $(cat "$LAB/host_key.pub")" >"$home/.ssh/known_hosts"

# Ansible prefers a module in this folder to its own.
modules=$home/.ansible/plugins/modules
cp "$LAB"/standins/modules/{yum,service,uri,docker_info}.py "$modules"
cp "$modules/service.py" "$modules/systemd.py"
for name in sysctl seboolean selinux modprobe firewalld docker_image docker_image_facts; do
  cp "$LAB/standins/modules/succeed.py" "$modules/$name.py"
done

# A private /run hides this machine's daemons, and a private /etc its settings.
mount -t tmpfs tmpfs /run
mkdir -p /run/etc/{upper,work}
mount -t overlay overlay -o lowerdir=/etc,upperdir=/run/etc/upper,workdir=/run/etc/work /etc
rm -rf /etc/{hosts,resolv.conf,ansible} /etc/ssh/{ssh_config,ssh_known_hosts}
echo '127.0.0.1 localhost' >/etc/hosts
echo "nameserver $gateway" >/etc/resolv.conf
sed -i 's/^hosts:.*/hosts: files dns/' /etc/nsswitch.conf
# ssh takes the home folder from here, not from HOME.
sed -i -E "s|^(root(:[^:]*){4}):[^:]*|\1:$home|" /etc/passwd

hostname control
ip link set lo up
ip link add br0 address 02:00:00:00:00:01 up type bridge
ip addr add "$gateway/24" dev br0

echo ready
cat >/dev/null
rm -rf "$LAB"
